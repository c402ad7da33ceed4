#include "textflag.h"

// func prefetch(items unsafe.Pointer, size uintptr, rows []int32)
TEXT ·prefetch(SB), NOSPLIT, $0-40
	MOVQ items+0(FP), DI
	MOVQ size+8(FP), DX
	MOVQ rows_base+16(FP), SI
	MOVQ rows_len+24(FP), CX
	LEAQ (SI)(CX*4), CX
	JMP  test

next:
	MOVL       (SI), AX
	IMULQ      DX, AX
	PREFETCHT1 (DI)(AX*1)
	ADDQ       $4, SI

test:
	CMPQ SI, CX
	JB   next
	RET
