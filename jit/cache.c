// An entry is a file named by its key: the helper's reply, then a checksum seeded with that key. It
// appears by a rename, so no reader sees part of one, and whatever else befalls it fails the sum.
//
// Entries are spread over sixteen folders by their first digit, and each folder has a sixteenth of
// the limit. So a write need only list one small folder, and drop what was used longest ago.
#include "jit/cache.h"

#include "jit/io.h"
#include "paths.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define DIGITS "0123456789abcdef"

enum { SHARD_COUNT = 16, KEY_DIGITS = 32, MAX_NAME_BYTES = 64, DEFAULT_LIMIT_BYTES = 128 << 20 };

// ---- Keys

static void hash_identity(XXH3_state_t *state, const char *path) {
  struct stat file = {0};
  stat(path, &file);
  int64_t identity[] = {file.st_size, file.st_mtim.tv_sec, file.st_mtim.tv_nsec};
  XXH3_128bits_update(state, identity, sizeof identity);
}

CacheKey cache_key(const Command *command, const char *text, size_t length) {
  XXH3_state_t state;
  XXH3_INITSTATE(&state);
  XXH3_128bits_reset(&state);
  XXH3_128bits_update(&state, MEMRUN_VERSION, sizeof MEMRUN_VERSION);
  hash_identity(&state, command->path);
  hash_identity(&state, MEMRUN_LIBGCCJIT_PATH);
  for (int i = 0; i < ARGUMENT_COUNT; i++)
    XXH3_128bits_update(&state, command->arguments[i], strlen(command->arguments[i]) + 1);
  XXH3_128bits_update(&state, command->machine.cache_bytes, sizeof command->machine.cache_bytes);
  XXH3_128bits_update(&state, text, length);
  XXH128_hash_t hash = XXH3_128bits_digest(&state);
  return (CacheKey){hash.low64, hash.high64};
}

static XXH128_hash_t checksum(CacheKey key, JitOutput object) {
  return XXH3_128bits_withSeed(object.bytes, object.length, key.low ^ key.high);
}

static void name_entry(CacheKey key, char name[MAX_NAME_BYTES]) {
  snprintf(name, MAX_NAME_BYTES, "%016" PRIx64 "%016" PRIx64, key.high, key.low);
}

// ---- Folders

static bool name_folder(char path[PATH_MAX]) {
  const char *chosen = getenv("MEMRUN_CACHE"), *base = getenv("XDG_CACHE_HOME"),
             *home = getenv("HOME");
  if (chosen && *chosen)
    return strcmp(chosen, "off") != 0 && snprintf(path, PATH_MAX, "%s", chosen) < PATH_MAX;
  if (base && *base == '/')
    return snprintf(path, PATH_MAX, "%s/memrun", base) < PATH_MAX;
  return home && *home == '/' && snprintf(path, PATH_MAX, "%s/.cache/memrun", home) < PATH_MAX;
}

static int64_t limit_bytes(void) {
  const char *text = getenv("MEMRUN_CACHE_BYTES");
  char *end = NULL;
  int64_t bytes = text ? strtoll(text, &end, 10) : 0;
  return bytes > 0 && !*end ? bytes : DEFAULT_LIMIT_BYTES;
}

// What is in the cache gets run, so nothing that another user could have written is opened.
static int open_private(int folder, const char *name, int flags) {
  int descriptor = openat(folder, name, O_RDONLY | O_CLOEXEC | O_NONBLOCK | flags);
  if (descriptor < 0)
    return -1;
  struct stat file;
  if (fstat(descriptor, &file) == 0 && file.st_uid == geteuid() &&
      !(file.st_mode & (S_IWGRP | S_IWOTH)))
    return descriptor;
  close(descriptor);
  errno = EPERM;
  return -1;
}

static void make_folders(char *path) {
  for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    mkdir(path, S_IRWXU);
    *slash = '/';
  }
  mkdir(path, S_IRWXU);
}

static int open_shard(char digit, bool create) {
  char path[PATH_MAX], name[] = {digit, '\0'};
  if (!name_folder(path))
    return -1;
  if (create && access(path, F_OK) != 0)
    make_folders(path);
  int folder = open_private(AT_FDCWD, path, O_DIRECTORY);
  if (folder < 0)
    return -1;
  if (create)
    mkdirat(folder, name, S_IRWXU);
  int shard = open_private(folder, name, O_DIRECTORY | O_NOFOLLOW);
  close(folder);
  return shard;
}

// ---- Listing

typedef struct {
  char name[MAX_NAME_BYTES];
  int64_t bytes;
  struct timespec used;
} Entry;

typedef struct {
  Entry *entries;
  size_t count, capacity;
  int64_t bytes;
} Listing;

// The folder is the user's choice, so nothing else in it is ever counted or removed. A draft that
// a killed writer left behind is named like an entry, and goes the same way.
static bool is_ours(const char *name) {
  return strspn(name, DIGITS) == KEY_DIGITS && strlen(name) < MAX_NAME_BYTES &&
         (!name[KEY_DIGITS] || strncmp(name + KEY_DIGITS, ".draft", strlen(".draft")) == 0);
}

static void add_entry(Listing *listing, const char *name, const struct stat *file) {
  if (listing->count == listing->capacity) {
    Entry *grown = reallocarray(listing->entries, 2 * listing->capacity + 64, sizeof(Entry));
    if (!grown)
      return;
    listing->entries = grown;
    listing->capacity = 2 * listing->capacity + 64;
  }
  Entry *entry = &listing->entries[listing->count++];
  *entry = (Entry){.bytes = file->st_size, .used = file->st_mtim};
  memcpy(entry->name, name, strlen(name) + 1);
  listing->bytes += entry->bytes;
}

// The caller frees the entries.
static Listing list_shard(int shard) {
  Listing listing = {0};
  struct dirent **names = NULL;
  int count = scandirat(shard, ".", &names, NULL, NULL);
  for (int i = 0; i < count; i++) {
    struct stat file;
    if (is_ours(names[i]->d_name) &&
        fstatat(shard, names[i]->d_name, &file, AT_SYMLINK_NOFOLLOW) == 0)
      add_entry(&listing, names[i]->d_name, &file);
    free(names[i]);
  }
  free(names);
  return listing;
}

static int by_last_use(const void *a, const void *b) {
  struct timespec x = ((const Entry *)a)->used, y = ((const Entry *)b)->used;
  return x.tv_sec != y.tv_sec ? (x.tv_sec > y.tv_sec) - (x.tv_sec < y.tv_sec)
                              : (x.tv_nsec > y.tv_nsec) - (x.tv_nsec < y.tv_nsec);
}

// Removes entries until fewer bytes are left. Returns an errno.
static int shrink_below(int shard, int64_t bytes) {
  Listing listing = list_shard(shard);
  int failure = 0;
  if (listing.count && listing.bytes >= bytes)
    qsort(listing.entries, listing.count, sizeof(Entry), by_last_use);
  for (size_t i = 0; i < listing.count && listing.bytes >= bytes; i++) {
    if (unlinkat(shard, listing.entries[i].name, 0) != 0 && errno != ENOENT)
      failure = errno;
    listing.bytes -= listing.entries[i].bytes;
  }
  free(listing.entries);
  return failure;
}

// ---- Entries

static bool strip_checksum(CacheKey key, JitOutput *object) {
  if (object->length <= sizeof(XXH128_hash_t))
    return false;
  object->length -= sizeof(XXH128_hash_t);
  XXH128_hash_t sum = checksum(key, *object);
  return memcmp(object->bytes + object->length, &sum, sizeof sum) == 0;
}

bool cache_read(CacheKey key, JitOutput *object) {
  char name[MAX_NAME_BYTES];
  name_entry(key, name);
  int shard = open_shard(name[0], false);
  if (shard < 0)
    return false;
  int file = open_private(shard, name, O_NOFOLLOW);
  close(shard);
  if (file < 0)
    return false;
  JitOutput entry = {0};
  bool is_sound = read_to_end(file, &entry) && strip_checksum(key, &entry);
  if (is_sound) {
    futimens(file, NULL);
    *object = entry;
  } else {
    free(entry.bytes);
  }
  close(file);
  return is_sound;
}

void cache_write(CacheKey key, JitOutput object) {
  char name[MAX_NAME_BYTES], draft[2 * MAX_NAME_BYTES];
  name_entry(key, name);
  snprintf(draft, sizeof draft, "%s.draft%d", name, (int)gettid());
  XXH128_hash_t sum = checksum(key, object);
  int64_t room = limit_bytes() / SHARD_COUNT - (int64_t)(object.length + sizeof sum);
  int shard = room > 0 ? open_shard(name[0], true) : -1;
  if (shard < 0)
    return;

  shrink_below(shard, room);
  int file = openat(shard, draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (file >= 0) {
    bool written =
        write_to_file(file, object.bytes, object.length) && write_to_file(file, &sum, sizeof sum);
    if (close(file) != 0 || !written || renameat(shard, draft, shard, name) != 0)
      unlinkat(shard, draft, 0);
  }
  close(shard);
}

// ---- The whole cache

void jit_cache_usage(JitCacheUsage *usage) {
  _Static_assert(sizeof usage->folder >= PATH_MAX, "room for any path");
  *usage = (JitCacheUsage){.limit_bytes = limit_bytes()};
  bool is_named = name_folder(usage->folder);
  int folder = is_named ? open_private(AT_FDCWD, usage->folder, O_DIRECTORY) : -1;
  if (folder >= 0)
    close(folder);
  else if (!is_named || errno != ENOENT)
    usage->folder[0] = '\0';

  for (int i = 0; i < SHARD_COUNT; i++) {
    int shard = open_shard(DIGITS[i], false);
    if (shard < 0)
      continue;
    Listing listing = list_shard(shard);
    usage->entries += (int64_t)listing.count;
    usage->bytes += listing.bytes;
    free(listing.entries);
    close(shard);
  }
}

bool jit_cache_clear(JitError *error) {
  for (int i = 0; i < SHARD_COUNT; i++) {
    int shard = open_shard(DIGITS[i], false);
    if (shard < 0)
      continue;
    int failure = shrink_below(shard, 0);
    close(shard);
    errno = failure;
    if (failure)
      return jit_fail(error, "cannot clear the cache: %m");
  }
  return true;
}
