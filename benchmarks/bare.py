"""The floor: a bare Streamlit page with one slider and one 20x20 Plotly heatmap."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st


def home() -> None:
    st.title("Bare")


def chart() -> None:
    seed = st.slider("Seed", 0, 100)
    st.plotly_chart(go.Figure(go.Heatmap(z=np.random.default_rng(seed).random((20, 20)))))


st.navigation([st.Page(home, default=True), st.Page(chart)], position="top").run()
