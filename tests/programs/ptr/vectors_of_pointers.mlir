// Arithmetic on each lane, and masked accesses whose disabled lanes would crash if they were made.
!p = !ptr.ptr<#ptr.generic_space>
!buffer = memref<4xi32, #ptr.generic_space>

memref.global "private" @data : !buffer = dense<[10, 11, 12, 13]>

func.func @main() {
  %buffer = memref.get_global @data : !buffer
  %base = ptr.to_ptr %buffer : !buffer -> !p
  %offsets = arith.constant dense<[12, 1000000000000, 0, 4]> : vector<4xi64>
  %mask = arith.constant dense<[true, false, true, true]> : vector<4xi1>
  %none = arith.constant dense<false> : vector<4xi1>
  %fill = arith.constant dense<-1> : vector<4xi32>

  %pointers = ptr.ptr_add %base, %offsets : !p, vector<4xi64>
  %gathered = ptr.gather %pointers, %mask, %fill alignment = 4 : vector<4x!p> -> vector<4xi32>
  vector.print %gathered : vector<4xi32>  // CHECK: ( 13, -1, 10, 11 )

  %back = arith.constant -4 : i8
  %earlier = ptr.ptr_add %pointers, %back : vector<4x!p>, i8
  %distances = ptr.ptr_diff nsw %earlier, %pointers : vector<4x!p> -> vector<4xi16>
  vector.print %distances : vector<4xi16>  // CHECK-NEXT: ( -4, -4, -4, -4 )

  %values = arith.constant dense<[1, 2, 3, 4]> : vector<4xi32>
  ptr.scatter %values, %pointers, %mask : vector<4xi32>, vector<4x!p>
  %whole = ptr.load %base : !p -> vector<4xi32>
  vector.print %whole : vector<4xi32>  // CHECK-NEXT: ( 3, 4, 12, 1 )

  ptr.masked_store %values, %base, %mask : vector<4xi32>, !p
  %ends = arith.constant dense<[true, true, false, true]> : vector<4xi1>
  %loaded = ptr.masked_load %base, %ends, %fill : !p -> vector<4xi32>
  vector.print %loaded : vector<4xi32>  // CHECK-NEXT: ( 1, 4, -1, 4 )

  %null = ptr.constant #ptr.null : !p
  ptr.masked_store %values, %null, %none : vector<4xi32>, !p
  %nothing = ptr.masked_load %null, %none, %fill : !p -> vector<4xi32>
  vector.print %nothing : vector<4xi32>  // CHECK-NEXT: ( -1, -1, -1, -1 )
  return
}
