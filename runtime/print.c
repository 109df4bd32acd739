// The services behind `vector.print`. They write to stdout's FILE, and so keep their place among
// the program's own calls to printf.
#include "runtime/print.h"

#include "runtime/entry_points.h"

#include <locale.h>
#include <math.h>
#include <stdarg.h>
#include <string.h>

void print_plainly(FILE *out, const char *format, ...) {
  locale_t plain = newlocale(LC_ALL_MASK, "C", NULL); // a constant, in glibc
  locale_t hosts = uselocale(plain);
  va_list arguments;
  va_start(arguments, format);
  vfprintf(out, format, arguments);
  va_end(arguments);
  uselocale(hosts);
  if (plain)
    freelocale(plain);
}

static float float_from_bits(uint32_t bits) {
  float value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

int32_t service_print_integer(CallContext *context, int64_t *words, const Site *site) {
  (void)context, (void)site;
  unsigned __int128 value = (unsigned __int128)(uint64_t)words[1] << 64 | (uint64_t)words[0];
  bool negative = words[2] && words[1] < 0;
  if (negative)
    value = -value;
  char text[sizeof "-170141183460469231731687303715884105728"];
  char *end = text + sizeof text, *first = end;
  do
    *--first = '0' + value % 10;
  while (value /= 10);
  if (negative)
    *--first = '-';
  fwrite(first, 1, end - first, stdout);
  return 0;
}

int32_t service_print_f32(CallContext *context, int64_t *words, const Site *site) {
  (void)context, (void)site;
  print_plainly(stdout, "%g", float_from_bits(words[0]));
  return 0;
}

int32_t service_print_f64(CallContext *context, int64_t *words, const Site *site) {
  (void)context, (void)site;
  double value;
  memcpy(&value, words, sizeof value);
  print_plainly(stdout, "%g", value);
  return 0;
}

int32_t service_print_text(CallContext *context, int64_t *words, const Site *site) {
  (void)context, (void)site;
  if (words[1])
    fwrite((const char *)words[0], 1, words[1], stdout);
  return 0;
}
