// What npm runs, and what an import finds, when the repository itself is installed as a package.
throw new Error(`Sightline cannot be installed from a git URL or a checkout's top folder.
Its WebAssembly has to be built first, with Emscripten. Build the package, then install that:

  git clone <the repository's URL> sightline
  sightline/dev npm    # with no emcc on the PATH, this installs Emscripten through micromamba
  npm install ./sightline/build-web/sightline-*.tgz

docs/web.md has the details.
`);
