// node run-python.js MODULE [ARGUMENT...]: starts Python as the page does, and exits with MODULE.main(arguments).
// Standard input is a pack of packs. The project and ../shared are mounted side by side, as they are on disk.
import { existsSync, realpathSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { install, restorePython, unpack } from "../../js/python.js";
import { where } from "./under-node.js";

const [module, ...args] = process.argv.slice(2);
const { library, engine, ...others } = Object.fromEntries(unpack(new Uint8Array(await buffer(process.stdin))));
// The snapshot is read as whole words, so its pack needs a buffer of its own.
const python = await restorePython([library, engine.slice()], where);
for (const pack of Object.values(others)) install(python, pack);
python.setStdout({ write: (bytes) => (process.stdout.write(bytes.slice()), bytes.length) });

python.mountNodeFS("/mnt/project", realpathSync("."));
if (existsSync("../shared")) python.mountNodeFS("/mnt/shared", realpathSync("../shared"));
python.FS.chdir("/mnt/project");
process.exitCode = Number(python.pyimport(module).main(python.toPy(args)));
