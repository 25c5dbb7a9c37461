// Imported first by every script, in syntax that an old Node can still read.
const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Proofrun needs Node 20.19 or later, and this is Node ${process.versions.node}.`);
  process.exit(1);
}

export {};
