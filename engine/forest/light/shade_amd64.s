// The AVX2 forms of siftPortable in canopy.go, and of lookPortable and shadePortable in shade.go,
// which explains the geometry.

#include "go_asm.h"
#include "textflag.h"

// Predicates of VCMPPS. "VCMPPS LT, b, a, r" sets r to a < b; each is false for NaN.
#define LT $0x11
#define LE $0x12
#define GE $0x1D
#define GT $0x1E

DATA one<>+0(SB)/4, $0x3f800000 // 1.0
GLOBL one<>(SB), RODATA|NOPTR, $4

DATA half<>+0(SB)/4, $0x3f000000 // 0.5
GLOBL half<>(SB), RODATA|NOPTR, $4

DATA huge<>+0(SB)/4, $0x58635fa9 // 1e15
GLOBL huge<>(SB), RODATA|NOPTR, $4

// SHORTEST takes an offset the short way round a side. It needs Y15 = 0 and uses Y2 to Y4.
#define SHORTEST(offset, side) \
	VBROADCASTSS half<>(SB), Y2; \
	VMULPS       side, Y2, Y2; \
	VCMPPS       GT, Y2, offset, Y3; \
	VSUBPS       Y2, Y15, Y2; \
	VCMPPS       LT, Y2, offset, Y4; \
	VANDPS       side, Y3, Y3; \
	VANDPS       side, Y4, Y4; \
	VSUBPS       Y4, Y3, Y3; \
	VSUBPS       Y3, offset, offset

// GAP squares the gap from a tile to the crowns at v. It needs Y15 = 0 and uses Y2.
#define GAP(v, centre, side, margin) \
	VSUBPS centre, v, v; \
	VSUBPS v, Y15, Y2; \
	VMAXPS Y2, v, v; \
	VSUBPS v, side, Y2; \
	VMINPS Y2, v, v; \
	VSUBPS margin, v, v; \
	VMAXPS Y15, v, v; \
	VMULPS v, v, v

// FETCH loads eight values of a column, from crown R12 of the crowns at SI. It uses R13.
#define FETCH(column, v) \
	MOVQ    column(SI), R13; \
	VMOVUPS (R13)(R12*4), v

// KEEP copies the lanes that Y0 lists to crown BX of the crowns at DI.
#define KEEP(column) \
	MOVQ    column(SI), R13; \
	VPERMPS (R13)(R12*4), Y0, Y1; \
	MOVQ    column(DI), R13; \
	VMOVUPS Y1, (R13)(BX*4)

// LIST appends to the list at DI, of length BX, the lanes set in the mask of the bundle at the
// byte offsets in Y14. It stores all eight with those first, and steps past only those. It needs
// R8 = setLanes and uses DX and Y0.
#define LIST(mask) \
	VMOVMSKPS mask, DX; \
	SHLQ      $5, DX; \
	VMOVDQU   (R8)(DX*1), Y0; \
	VPSLLD    $2, Y0, Y0; \
	VPADDD    Y14, Y0, Y0; \
	VMOVDQU   Y0, (DI)(BX*4); \
	POPCNTL   DX, DX; \
	ADDQ      DX, BX

DATA bundleSize<>+0(SB)/4, $bundle__size
GLOBL bundleSize<>(SB), RODATA|NOPTR, $4

// func siftAVX2(v *sieve, from *crowns, runs []space.Run)
// Each lane is a crown.
TEXT ·siftAVX2(SB), NOSPLIT, $0-40
	MOVQ         v+0(FP), AX
	MOVQ         from+8(FP), SI
	MOVQ         runs_base+16(FP), R9
	MOVQ         runs_len+24(FP), R10
	LEAQ         sieve_near(AX), DI
	MOVQ         sieve_count(AX), BX
	LEAQ         ·setLanes(SB), R8
	VBROADCASTSS sieve_limit(AX), Y6
	VBROADCASTSS sieve_x(AX), Y7
	VBROADCASTSS sieve_y(AX), Y8
	VBROADCASTSS sieve_z(AX), Y9
	VBROADCASTSS sieve_halfX(AX), Y10
	VBROADCASTSS sieve_halfY(AX), Y11
	VBROADCASTSS sieve_width(AX), Y12
	VBROADCASTSS sieve_height(AX), Y13
	VBROADCASTSS sieve_farthestRun(AX), Y14
	VXORPS       Y15, Y15, Y15

run:
	DECQ R10
	JL   sifted
	MOVL (R9), R12
	MOVL 4(R9), R11
	ADDQ $8, R9
	SUBQ R12, R11 // crowns left in the run
	JZ   run

crowns:
	FETCH(crowns_x, Y0)
	FETCH(crowns_y, Y1)
	GAP(Y0, Y7, Y12, Y10)
	GAP(Y1, Y8, Y13, Y11)
	VADDPS    Y1, Y0, Y0
	FETCH(crowns_top, Y1)
	FETCH(crowns_radius, Y2)
	VSUBPS    Y9, Y1, Y1 // rise
	VMULPS    Y14, Y1, Y3
	VADDPS    Y3, Y2, Y2
	VMINPS    Y6, Y2, Y2 // reach
	VMULPS    Y2, Y2, Y2
	VCMPPS    LE, Y2, Y0, Y0
	VCMPPS    GT, Y15, Y1, Y1
	VANDPS    Y1, Y0, Y0
	VMOVMSKPS Y0, DX
	MOVQ      $8, CX
	CMPQ      R11, CX
	CMOVQLT   R11, CX
	BZHIL     CX, DX, DX // drops the lanes past the end of the run
	SHLQ      $5, DX
	VMOVDQU   (R8)(DX*1), Y0
	KEEP(crowns_x)
	KEEP(crowns_y)
	KEEP(crowns_radius)
	KEEP(crowns_top)
	KEEP(crowns_base)
	KEEP(crowns_transmission)
	KEEP(crowns_row)
	POPCNTL   DX, DX
	ADDQ      DX, BX
	ADDQ      $8, R12
	SUBQ      $8, R11
	JG        crowns
	JMP       run

sifted:
	MOVQ BX, sieve_count(AX)
	VZEROUPPER
	RET

// func lookAVX2(c *camera)
// Each lane is a crown.
TEXT ·lookAVX2(SB), NOSPLIT, $0-8
	MOVQ         c+0(FP), AX
	LEAQ         ·setLanes(SB), R8
	MOVQ         camera_dome(AX), R9
	MOVQ         camera_bundles(AX), R10
	MOVQ         (camera_bundles+8)(AX), CX
	MOVQ         camera_listed(AX), DI
	LEAQ         (camera_sieve+sieve_near)(AX), SI
	VBROADCASTSS (camera_at+viewpoint_x)(AX), Y8
	VBROADCASTSS (camera_at+viewpoint_y)(AX), Y9
	VBROADCASTSS (camera_at+viewpoint_z)(AX), Y10
	VPBROADCASTD (camera_at+viewpoint_row)(AX), Y11
	VBROADCASTSS (camera_sieve+sieve_width)(AX), Y12
	VBROADCASTSS (camera_sieve+sieve_height)(AX), Y13
	VXORPS       Y14, Y14, Y14
	VXORPS       Y15, Y15, Y15
	XORQ         BX, BX
	XORQ         R12, R12
	TESTQ        CX, CX
	JZ           looked

bundle:
	FETCH(crowns_x, Y0)
	FETCH(crowns_y, Y1)
	VSUBPS  Y8, Y0, Y0
	VSUBPS  Y9, Y1, Y1
	SHORTEST(Y0, Y12)
	SHORTEST(Y1, Y13)
	VMOVUPS Y0, bundle_east(R10)
	VMOVUPS Y1, bundle_north(R10)
	VMULPS  Y0, Y0, Y0
	VMULPS  Y1, Y1, Y1
	VADDPS  Y1, Y0, Y0 // distance squared
	VSQRTPS Y0, Y1
	VMOVUPS Y1, bundle_distance(R10)
	FETCH(crowns_radius, Y3)
	VSUBPS  Y3, Y1, Y1 // distance to the edge
	VMULPS  Y3, Y3, Y2
	VSUBPS  Y2, Y0, Y2 // clearance
	VMOVUPS Y2, bundle_clearance(R10)

	VCMPPS       GT, Y15, Y2, Y7 // not under the crown
	VBROADCASTSS huge<>(SB), Y4
	VBLENDVPS    Y7, Y3, Y4, Y4
	VMOVUPS      Y4, bundle_girth(R10)
	FETCH(crowns_transmission, Y4)
	VMOVUPS      Y4, bundle_transmission(R10)

	FETCH(crowns_top, Y3)
	FETCH(crowns_base, Y4)
	VSUBPS       Y10, Y3, Y3 // rise
	VSUBPS       Y10, Y4, Y4
	VMAXPS       Y15, Y4, Y4
	VBROADCASTSS one<>(SB), Y5
	VDIVPS       Y3, Y5, Y6
	VDIVPS       Y4, Y5, Y4
	VMOVUPS      Y6, bundle_perTop(R10)
	VMOVUPS      Y4, bundle_perBase(R10)

	VBROADCASTSS dome_farthestRun(R9), Y4
	VMULPS       Y3, Y4, Y4
	VCMPPS       LE, Y4, Y1, Y1
	VCMPPS       GT, Y15, Y3, Y3
	VANDPS       Y3, Y1, Y1
	FETCH(crowns_row, Y3)
	VPCMPEQD     Y3, Y11, Y3
	VANDNPS      Y1, Y3, Y1 // in view

	VMAXPS   Y15, Y2, Y3
	VSQRTPS  Y3, Y3
	VPCMPEQD Y15, Y1, Y4 // all bits set is a NaN
	VORPS    Y4, Y3, Y3
	VMOVUPS  Y3, bundle_tangent(R10)

	VBROADCASTSS dome_grazing(R9), Y4
	VMULPS       Y0, Y4, Y4
	VCMPPS       LE, Y4, Y2, Y4
	VANDPS       Y7, Y4, Y4
	VANDPS       Y1, Y4, Y4
	LIST(Y4)

	VPBROADCASTD bundleSize<>(SB), Y0
	VPADDD       Y0, Y14, Y14
	ADDQ         $bundle__size, R10
	ADDQ         $8, R12
	DECQ         CX
	JNZ          bundle

looked:
	MOVQ BX, (camera_listed+8)(AX)
	VZEROUPPER
	RET

// DIM multiplies a band's light by the transmission in Y3 where the crown covers it, given the
// top run in Y0 and the base run in Y1. The band's lower run is at the offset from R9.
#define DIM(offset, light) \
	VCMPPS    LE, offset(R9), Y0, Y2; \
	VCMPPS    GT, (offset+32)(R9), Y1, Y4; \
	VANDPS    Y4, Y2, Y2; \
	VBLENDVPS Y2, Y3, Y15, Y2; \
	VMULPS    Y2, light, light

// func shadeAVX2(c *camera, sky []vector)
// For each fan it first lists the crowns that reach into its wedge; the others would multiply by 1.
// Then each lane is a sector. A ray that misses takes the root of a negative number, and NaN shades nothing.
TEXT ·shadeAVX2(SB), NOSPLIT, $8-32
	MOVQ         c+0(FP), AX
	MOVQ         sky_base+8(FP), R12
	LEAQ         ·setLanes(SB), R8
	MOVQ         camera_bundles(AX), R11
	MOVQ         camera_listed(AX), DI
	MOVQ         camera_dome(AX), DX
	MOVQ         dome_fans(DX), R13
	MOVQ         (dome_fans+8)(DX), DX
	MOVQ         DX, fansLeft-8(SP)
	VBROADCASTSS one<>(SB), Y15
	VXORPS       Y0, Y0, Y0
	VMOVUPS      Y0, camera_sums(AX)

fan:
	VBROADCASTSS fan_middleEast(R13), Y8
	VBROADCASTSS fan_middleNorth(R13), Y9
	VBROADCASTSS fan_cosHalf(R13), Y10
	VBROADCASTSS fan_sinHalf(R13), Y11
	VPBROADCASTD bundleSize<>(SB), Y12
	VXORPS       Y14, Y14, Y14
	XORQ         BX, BX
	MOVQ         R11, SI
	MOVQ         (camera_bundles+8)(AX), CX
	TESTQ        CX, CX
	JZ           listed

bundle:
	// The cosine of the crown's bearing from the middle, against that of the wedge's half plus the crown's.
	VMULPS bundle_east(SI), Y8, Y0
	VMULPS bundle_north(SI), Y9, Y1
	VADDPS Y1, Y0, Y0
	VMULPS bundle_tangent(SI), Y10, Y1
	VMULPS bundle_girth(SI), Y11, Y2
	VSUBPS Y2, Y1, Y1
	VCMPPS GE, Y1, Y0, Y1
	LIST(Y1)
	VPADDD Y12, Y14, Y14
	ADDQ   $bundle__size, SI
	DECQ   CX
	JNZ    bundle

listed:
	VMOVUPS fan_east(R13), Y5
	VMOVUPS fan_north(R13), Y6
	VMOVUPS fan_fromEast(R13), Y7
	VMOVUPS fan_fromNorth(R13), Y8
	VMOVUPS fan_toEast(R13), Y9
	VMOVUPS fan_toNorth(R13), Y10
	MOVQ    camera_dome(AX), DX
	MOVQ    dome_runs(DX), R9
	MOVQ    dome_bands(DX), R10

bands:
	VMOVUPS (R12), Y11
	VMOVUPS 32(R12), Y12
	VMOVUPS 64(R12), Y13
	VMOVUPS 96(R12), Y14
	XORQ    CX, CX
	TESTQ   BX, BX
	JZ      shaded

crown:
	MOVL         (DI)(CX*4), SI
	ADDQ         R11, SI
	VBROADCASTSS bundle_east(SI), Y0
	VBROADCASTSS bundle_north(SI), Y1

	VMULPS Y8, Y0, Y2
	VMULPS Y7, Y1, Y3
	VCMPPS GE, Y3, Y2, Y2
	VMULPS Y10, Y0, Y3
	VMULPS Y9, Y1, Y4
	VCMPPS LT, Y4, Y3, Y3
	VANDPS Y3, Y2, Y2
	VMULPS Y5, Y0, Y0
	VMULPS Y6, Y1, Y1
	VADDPS Y1, Y0, Y0

	VBROADCASTSS bundle_clearance(SI), Y3
	VXORPS       Y4, Y4, Y4
	VCMPPS       GT, Y4, Y3, Y4
	VANDPS       Y4, Y2, Y2 // the axis stands in this sector
	VBROADCASTSS bundle_distance(SI), Y1
	VBLENDVPS    Y2, Y1, Y0, Y2 // along
	VMULPS       Y2, Y2, Y1
	VSUBPS       Y3, Y1, Y1
	VSQRTPS      Y1, Y1
	VSUBPS       Y1, Y2, Y0
	VADDPS       Y1, Y2, Y1
	VBROADCASTSS bundle_perTop(SI), Y2
	VBROADCASTSS bundle_perBase(SI), Y4
	VBROADCASTSS bundle_transmission(SI), Y3
	VMULPS       Y2, Y0, Y0 // top run
	VMULPS       Y4, Y1, Y1 // base run
	DIM(0, Y11)
	DIM(32, Y12)
	DIM(64, Y13)
	DIM(96, Y14)
	INCQ         CX
	CMPQ         CX, BX
	JB           crown

shaded:
	VADDPS  camera_sums(AX), Y11, Y0
	VADDPS  Y12, Y0, Y0
	VADDPS  Y13, Y0, Y0
	VADDPS  Y14, Y0, Y0
	VMOVUPS Y0, camera_sums(AX)
	ADDQ    $(const_bandsAtOnce*32), R12
	ADDQ    $(const_bandsAtOnce*32), R9
	SUBQ    $const_bandsAtOnce, R10
	JG      bands

	ADDQ $fan__size, R13
	DECQ fansLeft-8(SP)
	JNZ  fan
	VZEROUPPER
	RET
