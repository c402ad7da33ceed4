// The AVX2 form of sumPortable in sum.go. Each lane is a neighbour.

#include "go_asm.h"
#include "textflag.h"

// Predicates of VCMPPS. "VCMPPS LE, b, a, r" sets r to a <= b.
#define LE $0x12
#define GE $0x1D
#define GT $0x1E

#define LOG(i) (constants_log+32*i)(BX)
#define EXP(i) (constants_exp+32*i)(BX)

// LINEAR sets r to a + b×x.
#define LINEAR(a, b, x, r) \
	VMULPS b, x, r; \
	VADDPS a, r, r

// APART turns an offset into the distance the short way round a side. It uses Y2.
#define APART(offset, side) \
	VANDPS constants_magnitude(BX), offset, offset; \
	VSUBPS offset, side, Y2; \
	VMINPS offset, Y2, offset

// func sumAVX2(q *query, k *constants, weights *float32, ofSize, ofSquare float32) float32
TEXT ·sumAVX2(SB), NOSPLIT, $0-36
	MOVQ         q+0(FP), AX
	MOVQ         k+8(FP), BX
	MOVQ         weights+16(FP), R14
	VBROADCASTSS ofSize+24(FP), Y5
	VBROADCASTSS ofSquare+28(FP), Y6
	VBROADCASTSS query_x(AX), Y7
	VBROADCASTSS query_y(AX), Y8
	VBROADCASTSS query_width(AX), Y9
	VBROADCASTSS query_height(AX), Y10
	VBROADCASTSS query_near(AX), Y11
	VBROADCASTSS query_far(AX), Y12
	VXORPS       Y15, Y15, Y15 // the subtotals
	MOVQ         query_crowd(AX), CX
	MOVQ         crowd_x(CX), R8
	MOVQ         crowd_y(CX), R9
	MOVQ         crowd_diameter(CX), R10
	MOVQ         crowd_logSize(CX), R11
	MOVQ         crowd_row(CX), R12
	MOVQ         crowd_class(CX), R13
	MOVQ         query_runs(AX), SI
	MOVQ         (query_runs+8)(AX), DI

run:
	DECQ DI
	JS   done
	MOVL (SI), CX  // the next neighbour
	MOVL 4(SI), DX
	ADDQ $8, SI
	SUBL CX, DX    // how many are left
	JLE  run

neighbours:
	VSUBPS (R8)(CX*4), Y7, Y0
	VSUBPS (R9)(CX*4), Y8, Y1
	APART(Y0, Y9)
	APART(Y1, Y10)
	VMULPS Y0, Y0, Y0
	VMULPS Y1, Y1, Y1
	VADDPS Y1, Y0, Y0 // the squared distance

	// Y13 marks the lanes that count, and Y14 gets their weights. The others' are 0.
	VMOVD        DX, X13
	VPBROADCASTD X13, Y13
	VPCMPGTD     constants_lane(BX), Y13, Y13
	VPBROADCASTD query_self(AX), Y1
	VPCMPEQD     (R12)(CX*4), Y1, Y1
	VPANDN       Y13, Y1, Y13
	VBROADCASTSS query_thickerThan(AX), Y1
	VMOVUPS      (R10)(CX*4), Y2
	VCMPPS       GT, Y1, Y2, Y1
	VCMPPS       GE, Y11, Y0, Y2
	VCMPPS       LE, Y12, Y0, Y3
	VANDPS       Y1, Y13, Y13
	VANDPS       Y2, Y3, Y3
	VANDPS       Y3, Y13, Y13
	VMOVDQU      (R13)(CX*4), Y1
	VXORPS       Y14, Y14, Y14
	VGATHERDPS   Y13, (R14)(Y1*4), Y14

	// log2
	VPSUBD    constants_rootHalf(BX), Y0, Y1
	VPSRAD    $const_mantissaBits, Y1, Y1
	VPSLLD    $const_mantissaBits, Y1, Y2
	VPSUBD    Y2, Y0, Y0
	VSUBPS    constants_one(BX), Y0, Y0
	VCVTDQ2PS Y1, Y1
	VMULPS    Y0, Y0, Y2
	LINEAR(LOG(4), LOG(5), Y0, Y3)
	LINEAR(LOG(2), LOG(3), Y0, Y4)
	LINEAR(Y4, Y3, Y2, Y3)
	LINEAR(LOG(0), LOG(1), Y0, Y4)
	LINEAR(Y4, Y3, Y2, Y3)
	LINEAR(Y1, Y3, Y0, Y0)

	VMULPS (R11)(CX*4), Y5, Y1
	LINEAR(Y1, Y6, Y0, Y0)

	// exp2
	VMINPS constants_highest(BX), Y0, Y0
	VMAXPS constants_lowest(BX), Y0, Y0
	VADDPS constants_round(BX), Y0, Y1
	VSUBPS constants_round(BX), Y1, Y2
	VSUBPS Y2, Y0, Y0
	VPSLLD $const_mantissaBits, Y1, Y1
	VMULPS Y0, Y0, Y2
	LINEAR(EXP(3), EXP(4), Y0, Y3)
	LINEAR(EXP(1), EXP(2), Y0, Y4)
	LINEAR(Y4, Y3, Y2, Y3)
	LINEAR(constants_one(BX), EXP(0), Y0, Y4)
	LINEAR(Y4, Y3, Y2, Y3)
	VPADDD Y1, Y3, Y3

	VMULPS Y14, Y3, Y3
	VADDPS Y3, Y15, Y15
	ADDL   $const_lanes, CX
	SUBL   $const_lanes, DX
	JG     neighbours
	JMP    run

done:
	VEXTRACTF128 $1, Y15, X0
	VADDPS       X0, X15, X0
	VHADDPS      X0, X0, X0
	VHADDPS      X0, X0, X0
	VMOVSS       X0, ret+32(FP)
	VZEROUPPER
	RET
