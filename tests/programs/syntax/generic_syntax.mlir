// Properties, the earlier spelling of segments, and a value that is used above its definition.
"builtin.module"() ({
  "func.func"() <{function_type = () -> i32, sym_name = "main"}> ({
    %yes = "arith.constant"() {value = true} : () -> i1
    "cf.br"()[^choose] : () -> ()
  ^done(%chosen: i32):
    %sum = "arith.addi"(%chosen, %two) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "func.return"(%sum) : (i32) -> () // CHECK: 42
  ^choose:
    %two = "arith.constant"() <{value = 2 : i32}> : () -> i32
    %forty = "arith.constant"() <{value = 40 : i32}> : () -> i32
    "cf.cond_br"(%yes, %forty, %two)[^done, ^done]
        {operand_segment_sizes = dense<1> : vector<3xi32>} : (i1, i32, i32) -> ()
  }) : () -> ()
}) : () -> ()
