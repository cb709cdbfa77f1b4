# One copy of nlpviz. Build it from the repository's root: docker build -f deploy/Dockerfile -t nlpviz .
FROM python:3.13-slim

# Fonts for the PDFs of figures.
RUN apt-get update && apt-get install -y --no-install-recommends fonts-liberation fonts-dejavu-core \
    && rm -rf /var/lib/apt/lists/*

COPY . /app
# Any command makes start.py set up .venv, with the pinned packages and torch's CPU build.
RUN PIP_NO_CACHE_DIR=1 python /app/start.py --help \
    && python -m compileall -q /app/nlpviz \
    && useradd --create-home nlpviz \
    && install -d -o nlpviz /cache

USER nlpviz
ENV PATH=/app/.venv/bin:$PATH NLPVIZ_CACHE=/cache/nlpviz HF_HOME=/cache/hub NUMBA_CACHE_DIR=/cache/numba
VOLUME /cache
EXPOSE 8501
ENTRYPOINT ["nlpviz"]
CMD ["serve", "--address", "0.0.0.0"]
