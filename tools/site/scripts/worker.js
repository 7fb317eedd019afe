import { loadPyodide } from "./pyodide.mjs";

let python, runner;

async function bytes(address) {
  const response = await fetch(new URL(address, import.meta.url));
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return response.arrayBuffer();
}

async function start({ language, names }) {
  let step = 0;
  const counted = (promise) => promise.then((value) => (postMessage({ step: ++step }), value));
  const [pyodide, numpy, nnlib, values] = await Promise.all([
    counted(loadPyodide()),
    counted(bytes("numpy.zip")),
    counted(bytes("nnlib.zip")),
    bytes(names),
  ]);
  python = pyodide;
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const archive of [numpy, nnlib]) python.unpackArchive(archive, "zip", { extractDir });
  python.FS.writeFile("/names.pickle", new Uint8Array(values));
  runner = python.pyimport("runner");
  runner.start(language);
  postMessage({ step: ++step });
}

function run({ cell, earlier, source }) {
  return JSON.parse(runner.run("/names.pickle", cell, python.toPy(earlier), source));
}

onmessage = async ({ data }) => {
  try {
    postMessage({ result: data.cell ? run(data) : await start(data) });
  } catch (error) {
    console.error(error);
    postMessage({ failure: String(error) });
  }
};
