// Lets a forked child go on using its parent's modules.
//
// Only the thread that forks lives on in the child, so the fork waits until no other holds a lock.
// Compiles that are under way stay the parent's; the child starts its own when it needs them.
#include "engine/native.h"

static struct {
  pthread_mutex_t lock;
  memrun_module *newest;
} modules = {PTHREAD_MUTEX_INITIALIZER};

static void before_fork(void) {
  pthread_mutex_lock(&modules.lock);
  for (memrun_module *module = modules.newest; module; module = module->older) {
    pthread_mutex_lock(&module->lock);
    heap_lock(module->heap);
  }
}

static void after_fork(void) {
  for (memrun_module *module = modules.newest; module; module = module->older) {
    heap_unlock(module->heap);
    pthread_mutex_unlock(&module->lock);
  }
  pthread_mutex_unlock(&modules.lock);
}

static void after_fork_in_child(void) {
  for (memrun_module *module = modules.newest; module; module = module->older)
    native_disown_all(module);
  after_fork();
}

static void install_handlers(void) {
  pthread_atfork(before_fork, after_fork, after_fork_in_child);
}

void module_watch_forks(memrun_module *module) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, install_handlers);
  pthread_mutex_lock(&modules.lock);
  if ((module->older = modules.newest))
    module->older->link_to_here = &module->older;
  module->link_to_here = &modules.newest;
  modules.newest = module;
  pthread_mutex_unlock(&modules.lock);
}

void module_ignore_forks(memrun_module *module) {
  pthread_mutex_lock(&modules.lock);
  if (module->link_to_here && (*module->link_to_here = module->older))
    module->older->link_to_here = module->link_to_here;
  pthread_mutex_unlock(&modules.lock);
}
