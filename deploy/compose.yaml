# Copies of nlpviz behind nginx. The settings are in a file .env beside this one: see docs/hosting.md.
# To add a copy, name it in all three places that name copy2.
name: nlpviz

x-copy: &copy
  image: nlpviz
  pull_policy: never
  command: [serve, --address, 0.0.0.0, "--base-path=${NLPVIZ_BASE_PATH-/nlp}", --lessons, /lessons]
  environment:
    NLPVIZ_KEY: ${NLPVIZ_KEY:?set it in deploy/.env}
    NLPVIZ_OWNER_KEY: ${NLPVIZ_OWNER_KEY:-}
    NLPVIZ_EMBED: ${NLPVIZ_EMBED:-}
    NLPVIZ_MODELS: ${NLPVIZ_MODELS:-}
    NLPVIZ_MEMORY_GB: ${NLPVIZ_MEMORY_GB:-4}
  volumes:
    - cache:/cache
    - ${NLPVIZ_LESSONS:-./lessons}:/lessons:ro
  healthcheck:
    test:
      - CMD
      - python
      - -c
      - import urllib.request as u; u.urlopen("http://127.0.0.1:8501${NLPVIZ_BASE_PATH-/nlp}/_stcore/health")
    interval: 15s
    start_period: 60s
  init: true
  restart: unless-stopped

services:
  copy1:
    <<: *copy
    build:
      context: ..
      dockerfile: deploy/Dockerfile
  copy2: *copy

  nginx:
    image: nginx:1.28
    ports: ["80:80", "443:443"]
    environment:
      COPIES: "server copy1:8501; server copy2:8501;"
      BASE_PATH: ${NLPVIZ_BASE_PATH-/nlp}
      CERTIFICATES: /certificates
      LISTEN_HTTP: "80"
      LISTEN_HTTPS: "443"
    volumes:
      - ./nginx.conf.template:/etc/nginx/templates/default.conf.template:ro
      - ${NLPVIZ_CERTIFICATES:-./certificates}:/certificates:ro
    # nginx looks up the copies' addresses once, so it restarts with them.
    depends_on:
      copy1: { condition: service_healthy, restart: true }
      copy2: { condition: service_healthy, restart: true }
    restart: unless-stopped

volumes:
  cache:
