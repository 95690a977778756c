// The least that any page with Python and numpy must do. loading.py puts their files beside it.

const numpy = fetch("numpy.zip").then((response) => response.arrayBuffer());
const { loadPyodide } = await import(new URL("pyodide.mjs", import.meta.url).href);
const pyodide = await loadPyodide();
pyodide.unpackArchive(await numpy, "zip");
pyodide.pyimport("numpy");
postMessage("ready");
