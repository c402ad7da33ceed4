// The AVX2 forms of pickPortable and sumPortable in sum.go. Each lane is a neighbour.

#include "go_asm.h"
#include "textflag.h"

// Predicates of VCMPPS. "VCMPPS LE, b, a, r" sets r to a <= b.
#define LT $0x11
#define LE $0x12
#define GE $0x1D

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

// PRESENT sets Y13 to the mask of the first DX lanes.
#define PRESENT \
	VMOVD        DX, X13; \
	VPBROADCASTD X13, Y13; \
	VPCMPGTD     constants_lane(BX), Y13, Y13

// func pickAVX2(q *query, k *constants, c *crowd) int
TEXT ·pickAVX2(SB), NOSPLIT, $0-32
	MOVQ         q+0(FP), AX
	MOVQ         k+8(FP), BX
	MOVQ         c+16(FP), R8
	VPBROADCASTD query_self(AX), Y5
	VBROADCASTSS query_thickerThan(AX), Y6
	VBROADCASTSS query_x(AX), Y7
	VBROADCASTSS query_y(AX), Y8
	VBROADCASTSS query_width(AX), Y9
	VBROADCASTSS query_height(AX), Y10
	VBROADCASTSS query_near(AX), Y11
	VBROADCASTSS query_far(AX), Y12
	MOVQ         query_runs(AX), SI
	MOVQ         (query_runs+8)(AX), DI
	MOVQ         query_square(AX), R11
	MOVQ         query_logSize(AX), R12
	MOVQ         query_class(AX), R13
	XORQ         R10, R10               // how many are picked

run:
	DECQ DI
	JS   picked
	MOVL (SI), CX  // the next rival
	MOVL 4(SI), DX
	ADDQ $8, SI
	SUBL CX, DX    // how many are left
	JLE  run

rivals:
	MOVQ   crowd_x(R8), R9
	VSUBPS (R9)(CX*4), Y7, Y0
	MOVQ   crowd_y(R8), R9
	VSUBPS (R9)(CX*4), Y8, Y1
	APART(Y0, Y9)
	APART(Y1, Y10)
	VMULPS Y0, Y0, Y0
	VMULPS Y1, Y1, Y1
	VADDPS Y1, Y0, Y0 // the squared distance

	PRESENT
	MOVQ      crowd_row(R8), R9
	VPCMPEQD  (R9)(CX*4), Y5, Y1
	VPANDN    Y13, Y1, Y13
	MOVQ      crowd_diameter(R8), R9
	VCMPPS    LT, (R9)(CX*4), Y6, Y1
	VCMPPS    GE, Y11, Y0, Y2
	VCMPPS    LE, Y12, Y0, Y3
	VANDPS    Y1, Y13, Y13
	VANDPS    Y2, Y3, Y3
	VANDPS    Y3, Y13, Y13
	VMOVMSKPS Y13, AX

	// Move the lanes that passed to the front, and store all. The next store overwrites the rest.
	SHLQ    $5, AX
	VMOVDQU constants_packing(BX)(AX*1), Y1
	VPERMPS Y0, Y1, Y0
	VMOVUPS Y0, (R11)(R10*4)
	MOVQ    crowd_logSize(R8), R9
	VPERMPS (R9)(CX*4), Y1, Y0
	VMOVUPS Y0, (R12)(R10*4)
	MOVQ    crowd_class(R8), R9
	VPERMD  (R9)(CX*4), Y1, Y0
	VMOVDQU Y0, (R13)(R10*4)
	POPCNTQ AX, AX
	ADDQ    AX, R10

	ADDL $const_lanes, CX
	SUBL $const_lanes, DX
	JG   rivals
	JMP  run

picked:
	MOVQ R10, ret+24(FP)
	VZEROUPPER
	RET

// func sumAVX2(q *query, k *constants, weights *float32, ofSize, ofSquare float32) float32
// Logarithms and powers have a loop each, because the CPU overlaps short rounds better.
TEXT ·sumAVX2(SB), NOSPLIT, $0-36
	MOVQ         q+0(FP), AX
	MOVQ         k+8(FP), BX
	MOVQ         weights+16(FP), SI
	VBROADCASTSS ofSize+24(FP), Y5
	VBROADCASTSS ofSquare+28(FP), Y6
	MOVQ         query_count(AX), DX
	MOVQ         query_square(AX), R8
	MOVQ         query_logSize(AX), R9
	MOVQ         query_class(AX), R10
	MOVQ         query_exponent(AX), R11
	XORQ         CX, CX

logarithms:
	VMOVUPS   (R8)(CX*4), Y0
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

	VMULPS  (R9)(CX*4), Y5, Y1
	LINEAR(Y1, Y6, Y0, Y0)
	VMOVUPS Y0, (R11)(CX*4)
	ADDQ    $const_lanes, CX
	CMPQ    CX, DX
	JL      logarithms

	VXORPS Y7, Y7, Y7 // the subtotals
	XORQ   CX, CX

powers:
	VMOVUPS (R11)(CX*4), Y0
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

	// Spare lanes get a weight of 0. Their power is finite, whatever they held.
	PRESENT
	VMOVDQU    (R10)(CX*4), Y1
	VXORPS     Y2, Y2, Y2
	VGATHERDPS Y13, (SI)(Y1*4), Y2
	VMULPS     Y2, Y3, Y3
	VADDPS     Y3, Y7, Y7
	ADDQ       $const_lanes, CX
	SUBQ       $const_lanes, DX
	JG         powers

	VEXTRACTF128 $1, Y7, X0
	VADDPS       X0, X7, X0
	VHADDPS      X0, X0, X0
	VHADDPS      X0, X0, X0
	VMOVSS       X0, ret+32(FP)
	VZEROUPPER
	RET
