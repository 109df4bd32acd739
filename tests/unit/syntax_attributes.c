#include "ir/floats.h"
#include "ir/spelling.h"
#include "syntax_fixture.h"

#include <math.h>

static const Attribute *read_attribute(const char *text) {
  return op_attribute(read_valid(holding(text)), "test.it");
}

static void assert_spelt(const char *text, const char *spelling) {
  cr_assert_str_eq(printed(holding(text), false), holding(spelling));
}

Test(attributes, usual_spellings_are_printed_as_they_were_read) {
  static const char *const spellings[] = {
      "tuple<i0, si7, ui256, index, none, bf16, f8E4M3B11FNUZ, complex<f128>>",
      "(i32) -> ((f32) -> ())",
      "vector<2x[4]xf32>",
      "tensor<?x0x3xi1, \"encoding\">",
      "memref<*xvector<f32>, 3>",
      "memref<4x?xf32, strided<[?, -1], offset: ?>, 2 : i32>",
      "memref<4xf32, affine_map<(d0)[s0] -> (d0 * 2 + s0)>>",
      "!other.box<{a = \">\"}, (i1) -> i1>",
      "#other<\"text\"> : i32",
      "[true, 1, -128 : i8, 255 : ui8, 1.500000e+00 : f16, 0x7FC00000 : f32, unit]",
      "-0x0100000000000000000000000000000000 : i256",
      "{\"a b\" = \"\\00\\22\\\\\", c, d = @x::@\"y z\"}",
      "array<i16: -1, 2>",
      "array<f32>",
      "dense<[[1, 2], [3, 4]]> : vector<2x2xi24>",
      "dense<(1.000000e+00,-0.000000e+00)> : tensor<3xcomplex<f32>>",
      "dense<[\"a\", \"b\"]> : tensor<2x!other.text>",
      "dense<> : tensor<0x3xi8>",
      "sparse<[[0, 1], [1, 1]], [5, 5]> : tensor<2x2xi32>",
      "affine_map<(d0, d1)[s0] -> (d0 - d1 * 2 - 1, (d0 + s0) mod 4, -(d1 floordiv s0))>",
      "affine_set<(d0)[s0] : (d0 - s0 >= 0, d0 mod 2 == 0)>",
      "distinct[3]<4 : i32>",
      "loc(callsite(\"f\"(\"a.c\":1:2 to :9) at fused<1>[unknown]))",
      "#arith.fastmath<nnan,ninf>",
      "#index<cmp_predicate slt>",
  };
  for (int i = 0; i < COUNT_OF(spellings); i++)
    assert_spelt(spellings[i], spellings[i]);
}

Test(attributes, other_spellings_become_the_usual_one) {
  assert_spelt("0xFF : i8", "-1 : i8");
  assert_spelt("memref<0x4 x f32, affine_map<(i, j) -> (i, j)>, 0>", "memref<0x4xf32>");
  assert_spelt("memref<4xf32, offset: ?, strides: [2]>", "memref<4xf32, strided<[2], offset: ?>>");
  assert_spelt("dense<[7, 7]> : vector<2xi8>", "dense<7> : vector<2xi8>");
  assert_spelt("sparse<[2], 1> : tensor<4xi8>", "sparse<[[2]], [1]> : tensor<4xi8>");
  assert_spelt("affine_set<(i) : (i <= 3)>", "affine_set<(d0) : (-d0 + 3 >= 0)>");
  assert_spelt("{b, a}", "{a, b}");
  assert_spelt("#arith<fastmath<fast>>", "#arith.fastmath<fast>");
}

Test(attributes, a_blob_has_no_padding_and_packs_single_bits) {
  assert_spelt("dense<\"0x010000FFFFFF\"> : vector<2xi24>", "dense<[1, -1]> : vector<2xi24>");
  assert_spelt("dense<\"0x05\"> : vector<3xi1>", "dense<[true, false, true]> : vector<3xi1>");
  assert_spelt("dense<\"0x0201\"> : vector<9xi16>", "dense<258> : vector<9xi16>");
}

Test(attributes, a_blob_of_any_length_decodes_to_its_bytes) {
  for (int length = 2; length < 40; length++) {
    Text text = {.arena = &kept};
    for (int i = 0; i < length; i++)
      text_format(&text, i % 2 ? "%02x" : "%02X", (i * 37 + 171) % 256);
    const Attribute *blob =
        read_attribute(arena_format(&kept, "dense<\"0x%s\"> : tensor<%dxi8>", text.chars, length));
    for (int i = 0; i < length; i++)
      cr_assert_eq((uint8_t)blob->data[i], (i * 37 + 171) % 256);
  }
}

Test(attributes, an_integer_fits_by_its_signedness) {
  read_attribute("[-128 : i8, 255 : i8, 127 : si8, 255 : ui8, 0 : i0, -1 : i1]");
  static const char *const too_big[] = {"-129 : i8", "256 : i8", "128 : si8",
                                        "-1 : ui8",  "1 : i0",   "9223372036854775808 : index"};
  for (int i = 0; i < COUNT_OF(too_big); i++)
    assert_refused(holding(too_big[i]), "does not fit");
}

Test(attributes, aliases_in_opaque_text_are_written_out) {
  const char *text = arena_format(&kept, "#n = 4 : i8\n!t = f32\n%s", holding("#other.a<#n, !t>"));
  cr_assert_str_eq(printed(text, false), holding("#other.a<4 : i8, f32>"));
}

Test(attributes, a_resource_is_printed_with_its_blob) {
  const char *text = arena_format(&kept, "%s\n%s", holding("[dense_resource<r> : tensor<1xi16>]"),
                                  "{-#\n  dialect_resources: {\n    builtin: {\n"
                                  "      r: \"0x020000003412\"\n    }\n  }\n#-}\n");
  cr_assert_str_eq(printed(text, false), text);
}

static const FloatFormat *format_named(const char *name) {
  return float_format_find(name, strlen(name));
}

Test(floats, every_finite_value_of_a_small_format_encodes_as_it_decodes) {
  static const char *const names[] = {"f16",    "bf16",       "f8E5M2",    "f8E4M3",   "f8E4M3FN",
                                      "f8E3M4", "f8E5M2FNUZ", "f8E8M0FNU", "f6E2M3FN", "f4E2M1FN"};
  for (int i = 0; i < COUNT_OF(names); i++) {
    const FloatFormat *format = format_named(names[i]);
    double value;
    for (Bits bits = 0; bits >> format->width == 0; bits++)
      if (float_decode(format, bits, &value) && float_encode(format, value) != bits)
        cr_assert_fail("%s: %g", names[i], value);
  }
}

Test(floats, rounding_to_f32_is_the_machines) {
  uint64_t state = 1;
  for (int i = 0; i < 100000; i++) {
    state = hash_word(state, 1);
    double value = ldexp((double)(state >> 38), (int)(state % 320) - 190);
    float rounded = (float)value;
    uint32_t bits;
    memcpy(&bits, &rounded, sizeof bits);
    if (float_encode(format_named("f32"), value) != bits)
      cr_assert_fail("%a", value);
  }
}

Test(floats, a_format_without_infinities_overflows_to_nan_or_saturates) {
  cr_assert(float_encode(format_named("f8E4M3FN"), 448) == 0x7E);
  cr_assert(float_encode(format_named("f8E4M3FN"), 500) == 0x7F);
  cr_assert(float_encode(format_named("f8E4M3FNUZ"), 500) == 0x80);
  cr_assert(float_encode(format_named("f4E2M1FN"), -500) == 0xF);
}

Test(floats, a_constant_is_printed_with_just_enough_digits) {
  assert_spelt("0.1 : f32", "1.000000e-01 : f32");
  assert_spelt("16777215.0 : f32", "1.6777215e+07 : f32");
  assert_spelt("4.9e-324", "4.940656e-324 : f64");
  assert_spelt("1.0 : f80", "0x3FFF8000000000000000 : f80");
}
