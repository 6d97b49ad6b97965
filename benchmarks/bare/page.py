"""The floor: a Streamlit page with one control, one chart and one table."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st

st.set_page_config(layout="wide")
seed = st.pills("Seed", range(3), format_func="Seed {}".format)
table = pd.DataFrame(np.random.default_rng(seed).normal(size=(200, 8)))
st.plotly_chart(go.Figure(go.Scatter(x=table[0], y=table[1], mode="markers")))
st.dataframe(table)
