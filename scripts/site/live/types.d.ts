/** Addresses from the site's root, as bundling.py gives them. */
export interface Bundle {
  pyodide: string;
  stdlib: string;
  atStart: string[];
  onImport: Record<string, string>;
}

export interface Settings {
  root: string;
  /** Two digits, or empty on a page that is no lesson. */
  lesson: string;
  bundle: Bundle;
}

/** What inside/cells.py answers. */
export type Request =
  | { cell: number; code: string }
  | { cell: number; message: { name: string; value: string } };

export interface Result {
  kind: "value" | "card" | "error";
  html: string;
  printed?: string;
}

/** A request with all else that its answer depends on. `stored` is the progress, as JSON. */
export interface Job {
  request: Request;
  stored: string;
  content?: Blob;
}

export type ToWorker = Job | { root: string; bundle: Bundle };
export type FromWorker = { answer: string } | { crash: string };
