new Worker("worker.js", { type: "module" }).onmessage = ({ data }) => {
  document.documentElement.dataset.python = data;
};
