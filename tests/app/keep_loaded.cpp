// Preloaded into the program under test. Mesa keeps a few blocks in global variables, so once its libraries
// are unloaded LeakSanitizer would report those as the program's leaks. With this, none is ever unloaded.
extern "C" int dlclose(void* /*library*/) { return 0; }
