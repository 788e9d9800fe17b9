;; A whole mazehost plugin that uses none of mazehost's code: a depth-first walk, on every grid.
;; docs/webassembly.md has the contract that it keeps.
;;
;;     wat2wasm burrow.wat -o plugins/burrow.wasm
;;     mazehost --algo burrow
;;
;; Memory holds the description at 0, a step at 512, the job at 1024, and after that the walker's trail.
(module
  (import "mazehost_1" "receive" (func $receive (param $at i32)))
  (import "mazehost_1" "send" (func $send (param $kind i32) (param $at i32) (param $length i32)))
  (memory (export "memory") 1)

  ;; No traits, no forest and no usual size, and then the summary and the description.
  (data (i32.const 0)
    "\00\00\00\00" "\00\00\00\00" "\00\00\00\00" "\00\00\00\00"
    "A depth-first walk, in WebAssembly's text format\00"
    "A walker digs into cells that it has not seen, and backs up when it is boxed in.\00")

  ;; A message may be longer than its fields, so this one needs no counting.
  (func (export "mazehost_describe")
    (call $send (i32.const 3) (i32.const 0) (i32.const 512)))

  (global $random (mut i64) (i64.const 0))
  (global $stride (mut i32) (i32.const 0))
  (global $is_square (mut i32) (i32.const 0))
  ;; Where each table starts. On squares the passages share a byte with the flags.
  (global $flags (mut i32) (i32.const 0))
  (global $passages (mut i32) (i32.const 0))

  ;; The number at this offset in the job's header.
  (func $header (param $offset i32) (result i32)
    (i32.load offset=1024 (local.get $offset)))

  ;; The start of the part whose place is at this offset in the header.
  (func $part (param $offset i32) (result i32)
    (i32.add (i32.const 1024) (call $header (local.get $offset))))

  ;; A number below $bound, from a linear congruential generator that the job has seeded.
  (func $below (param $bound i32) (result i32)
    (global.set $random
      (i64.add (i64.mul (global.get $random) (i64.const 6364136223846793005)) (i64.const 1)))
    (i32.rem_u (i32.wrap_i64 (i64.shr_u (global.get $random) (i64.const 33))) (local.get $bound)))

  ;; What to add to a cell to reach its neighbour in a direction from 0 to 7. It is 0 if there is none.
  (func $offset (param $cell i32) (param $dir i32) (result i32)
    (local $shape i32)
    (if (global.get $is_square)
      (then
        (if (i32.eq (local.get $dir) (i32.const 0)) (then (return (i32.sub (i32.const 0) (global.get $stride)))))
        (if (i32.eq (local.get $dir) (i32.const 1)) (then (return (i32.const 1))))
        (if (i32.eq (local.get $dir) (i32.const 2)) (then (return (global.get $stride))))
        (if (i32.eq (local.get $dir) (i32.const 3)) (then (return (i32.const -1))))
        (return (i32.const 0))))
    (local.set $shape
      (i32.load (i32.add (call $part (i32.const 56)) (i32.mul (local.get $cell) (i32.const 4)))))
    (i32.load (i32.add (call $part (i32.const 64))
      (i32.add (i32.mul (local.get $shape) (i32.const 32)) (i32.mul (local.get $dir) (i32.const 4))))))

  (func $beyond (param $cell i32) (param $dir i32) (result i32)
    (i32.add (local.get $cell) (call $offset (local.get $cell) (local.get $dir))))

  ;; Whether a cell is neither solid (0x10) nor visited (0x20).
  (func $is_new (param $cell i32) (result i32)
    (i32.eqz (i32.and (i32.load8_u (i32.add (global.get $flags) (local.get $cell))) (i32.const 0x30))))

  ;; A direction that leads from a visited cell to a new one, each as likely as the next, or -1.
  (func $pick (param $cell i32) (result i32)
    (local $dir i32) (local $found i32) (local $picked i32)
    (local.set $picked (i32.const -1))
    (loop $each
      (if (call $is_new (call $beyond (local.get $cell) (local.get $dir)))
        (then
          (local.set $found (i32.add (local.get $found) (i32.const 1)))
          (if (i32.eqz (call $below (local.get $found))) (then (local.set $picked (local.get $dir))))))
      (local.set $dir (i32.add (local.get $dir) (i32.const 1)))
      (br_if $each (i32.lt_u (local.get $dir) (i32.const 8))))
    (local.get $picked))

  (func $set_bits (param $table i32) (param $cell i32) (param $bits i32)
    (local $at i32)
    (local.set $at (i32.add (local.get $table) (local.get $cell)))
    (i32.store8 (local.get $at) (i32.or (i32.load8_u (local.get $at)) (local.get $bits))))

  ;; Sends a step, if the job's state asks for them.
  (func $show (param $kind i32) (param $cell i32) (param $dir i32)
    (if (i32.and (call $header (i32.const 28)) (i32.const 0x100))
      (then
        (i32.store (i32.const 512) (local.get $cell))
        (i32.store8 (i32.const 516) (local.get $kind))
        (i32.store8 (i32.const 517) (local.get $dir))
        (call $send (i32.const 8) (i32.const 512) (i32.const 6)))))

  ;; Opens a wall from both sides, and returns the neighbour, which is now visited.
  (func $dig (param $cell i32) (param $dir i32) (result i32)
    (local $next i32)
    (local.set $next (call $beyond (local.get $cell) (local.get $dir)))
    (call $set_bits (global.get $passages) (local.get $cell) (i32.shl (i32.const 1) (local.get $dir)))
    (call $set_bits (global.get $passages) (local.get $next)
      (i32.shl (i32.const 1) (i32.xor (local.get $dir) (i32.const 2))))
    (call $set_bits (global.get $flags) (local.get $next) (i32.const 0x20))
    (call $show (i32.const 1) (local.get $cell) (local.get $dir))
    (local.get $next))

  ;; Makes room for this many more bytes.
  (func $grow (param $bytes i32)
    (drop (memory.grow (i32.add (i32.div_u (local.get $bytes) (i32.const 65536)) (i32.const 1)))))

  (func $read_job (param $length i32)
    (call $grow (local.get $length))
    (call $receive (i32.const 1024))
    (global.set $random (i64.load (i32.const 1024)))
    (global.set $stride (i32.add (call $header (i32.const 8)) (i32.const 1)))
    (global.set $is_square (i32.eq (call $header (i32.const 24)) (i32.const 1)))
    (global.set $flags (call $part (i32.const 32)))
    (global.set $passages (global.get $flags))
    (if (i32.eqz (global.get $is_square))
      (then (global.set $passages
        (i32.add (global.get $flags) (i32.div_u (call $header (i32.const 36)) (i32.const 2)))))))

  (func (export "mazehost_carve") (param $length i32)
    (local $cell i32) (local $dir i32) (local $trail i32) (local $top i32)
    (call $read_job (local.get $length))
    ;; The trail may come to hold every open cell, at four bytes each.
    (call $grow (i32.mul (call $header (i32.const 20)) (i32.const 4)))
    (local.set $trail (i32.add (i32.const 1024) (local.get $length)))
    (local.set $top (local.get $trail))
    (local.set $cell (call $header (i32.const 16)))
    (call $set_bits (global.get $flags) (local.get $cell) (i32.const 0x20))
    (block $done
      (loop $walk
        (local.set $dir (call $pick (local.get $cell)))
        (if (i32.ge_s (local.get $dir) (i32.const 0))
          (then
            (i32.store (local.get $top) (local.get $cell))
            (local.set $top (i32.add (local.get $top) (i32.const 4)))
            (local.set $cell (call $dig (local.get $cell) (local.get $dir))))
          (else
            (br_if $done (i32.eq (local.get $top) (local.get $trail)))
            (local.set $top (i32.sub (local.get $top) (i32.const 4)))
            (local.set $cell (i32.load (local.get $top)))
            (call $show (i32.const 16) (local.get $cell) (i32.const 0))))
        (br $walk)))
    (call $send (i32.const 6) (global.get $flags) (call $header (i32.const 36)))))
