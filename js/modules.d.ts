// What tools/site.py provides to the scripts that it bundles.

/** The first screen's sentences, from py/rocwise/i18n/LANGUAGE/page.toml. */
declare module "page-strings" {
  const strings: Record<"en" | "he", Record<string, string>>;
  export default strings;
}

/** The top-level modules that have a pack of the same name, loaded when they are first wanted. */
declare module "python-packs" {
  const packs: string[];
  export default packs;
}

declare module "bidi-js" {
  export default function bidiFactory(): {
    getEmbeddingLevels(text: string, direction: "ltr" | "rtl"): object;
    getReorderedString(text: string, levels: object): string;
  };
}

declare module "subset-font" {
  export default function subsetFont(font: Buffer, letters: string, options: object): Promise<Buffer>;
}

declare module "site-files" {
  const site: { version: string; files: string[]; integrity: Record<string, string> };
  export default site;
}

declare module "pyodide/pyodide.asm.mjs" {
  const createPyodideModule: NonNullable<import("pyodide").PyodideConfig["createPyodideModule"]>;
  export default createPyodideModule;
}
