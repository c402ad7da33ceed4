// The AVX2 forms of lookPortable and shadePortable in shade.go, which explains the geometry.

#include "go_asm.h"
#include "textflag.h"

// Predicates of VCMPPS. "VCMPPS $LT, b, a, r" sets r to a < b; each is false for NaN.
#define LT $0x11
#define LE $0x12
#define GE $0x1D
#define GT $0x1E

DATA one<>+0(SB)/4, $0x3f800000
GLOBL one<>(SB), RODATA|NOPTR, $4

DATA half<>+0(SB)/4, $0x3f000000
GLOBL half<>(SB), RODATA|NOPTR, $4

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

// func lookAVX2(c *camera, offsets *[256][8]int32) (seen int, grazed bool)
// Each lane is a crown.
TEXT ·lookAVX2(SB), NOSPLIT, $0-25
	MOVQ         c+0(FP), AX
	MOVQ         offsets+8(FP), R8
	MOVQ         camera_dome(AX), R9
	MOVQ         camera_bundles(AX), SI
	MOVQ         (camera_bundles+8)(AX), CX
	MOVQ         camera_seen(AX), DI
	VBROADCASTSS (camera_at+viewpoint_x)(AX), Y8
	VBROADCASTSS (camera_at+viewpoint_y)(AX), Y9
	VBROADCASTSS (camera_at+viewpoint_z)(AX), Y10
	VPBROADCASTD (camera_at+viewpoint_row)(AX), Y11
	VBROADCASTSS camera_width(AX), Y12
	VBROADCASTSS camera_height(AX), Y13
	VXORPS       Y14, Y14, Y14 // lanes that may graze
	VXORPS       Y15, Y15, Y15
	XORQ         BX, BX        // crowns seen
	XORQ         R10, R10      // byte offset of the bundle
	TESTQ        CX, CX
	JZ           looked

bundle:
	VMOVUPS bundle_x(SI), Y0
	VMOVUPS bundle_y(SI), Y1
	VSUBPS  Y8, Y0, Y0
	VSUBPS  Y9, Y1, Y1
	SHORTEST(Y0, Y12)
	SHORTEST(Y1, Y13)
	VMOVUPS Y0, bundle_east(SI)
	VMOVUPS Y1, bundle_north(SI)
	VMULPS  Y0, Y0, Y0
	VMULPS  Y1, Y1, Y1
	VADDPS  Y1, Y0, Y0 // distance squared
	VSQRTPS Y0, Y1
	VMOVUPS Y1, bundle_distance(SI)
	VMOVUPS bundle_radius(SI), Y2
	VSUBPS  Y2, Y1, Y1 // distance to the edge
	VMULPS  Y2, Y2, Y2
	VSUBPS  Y2, Y0, Y2 // clearance
	VMOVUPS Y2, bundle_clearance(SI)

	VMOVUPS      bundle_top(SI), Y3
	VMOVUPS      bundle_base(SI), Y4
	VSUBPS       Y10, Y3, Y3 // rise
	VSUBPS       Y10, Y4, Y4
	VMAXPS       Y15, Y4, Y4
	VBROADCASTSS one<>(SB), Y5
	VDIVPS       Y3, Y5, Y6
	VDIVPS       Y4, Y5, Y7
	VMOVUPS      Y6, bundle_perTop(SI)
	VMOVUPS      Y7, bundle_perBase(SI)

	VBROADCASTSS dome_farthestRun(R9), Y4
	VMULPS       Y3, Y4, Y4
	VCMPPS       LE, Y4, Y1, Y1
	VCMPPS       GT, Y15, Y3, Y3
	VANDPS       Y3, Y1, Y1
	VPCMPEQD     bundle_row(SI), Y11, Y3
	VANDNPS      Y1, Y3, Y1 // in view

	VBROADCASTSS dome_grazing(R9), Y4
	VMULPS       Y0, Y4, Y4
	VCMPPS       LE, Y4, Y2, Y4
	VCMPPS       GT, Y15, Y2, Y2
	VANDPS       Y4, Y2, Y2
	VANDPS       Y1, Y2, Y2
	VORPS        Y2, Y14, Y14

	// Store all eight offsets with those in view first, and step past only those.
	VMOVMSKPS    Y1, DX
	POPCNTL      DX, R11
	SHLQ         $5, DX
	VMOVD        R10, X0
	VPBROADCASTD X0, Y0
	VPADDD       (R8)(DX*1), Y0, Y0
	VMOVDQU      Y0, (DI)(BX*4)
	ADDQ         R11, BX

	ADDQ $bundle__size, SI
	ADDQ $bundle__size, R10
	DECQ CX
	JNZ  bundle

looked:
	MOVQ    BX, seen+16(FP)
	VTESTPS Y14, Y14
	SETNE   grazed+24(FP)
	VZEROUPPER
	RET

// func shadeAVX2(c *camera)
// Each lane is a sector. A ray that misses takes the root of a negative number, and NaN shades nothing.
TEXT ·shadeAVX2(SB), NOSPLIT, $0-8
	MOVQ         c+0(FP), AX
	MOVQ         (camera_seen+8)(AX), R13
	TESTQ        R13, R13
	JZ           shaded
	MOVQ         camera_seen(AX), R12
	MOVQ         camera_bundles(AX), R11
	MOVQ         camera_photo(AX), DI
	MOVQ         camera_dome(AX), AX
	MOVQ         dome_fans(AX), R8
	MOVQ         (dome_fans+8)(AX), CX
	MOVQ         dome_runs(AX), R9
	MOVQ         dome_bands(AX), R10
	SHLQ         $5, R10 // bytes of one fan's bands
	VBROADCASTSS one<>(SB), Y14
	VXORPS       Y15, Y15, Y15

fan:
	VMOVUPS fan_east(R8), Y8
	VMOVUPS fan_north(R8), Y9
	VMOVUPS fan_fromEast(R8), Y10
	VMOVUPS fan_fromNorth(R8), Y11
	VMOVUPS fan_toEast(R8), Y12
	VMOVUPS fan_toNorth(R8), Y13
	XORQ    BX, BX

crown:
	MOVL         (R12)(BX*4), SI
	ADDQ         R11, SI
	VBROADCASTSS bundle_east(SI), Y0
	VBROADCASTSS bundle_north(SI), Y1
	VBROADCASTSS bundle_clearance(SI), Y7

	VMULPS Y11, Y0, Y2
	VMULPS Y10, Y1, Y3
	VCMPPS GE, Y3, Y2, Y2
	VMULPS Y13, Y0, Y3
	VMULPS Y12, Y1, Y4
	VCMPPS LT, Y4, Y3, Y3
	VCMPPS GT, Y15, Y7, Y4
	VANDPS Y3, Y2, Y2
	VANDPS Y4, Y2, Y2 // the axis stands in this sector

	VMULPS       Y8, Y0, Y0
	VMULPS       Y9, Y1, Y1
	VADDPS       Y1, Y0, Y0
	VBROADCASTSS bundle_distance(SI), Y1
	VBLENDVPS    Y2, Y1, Y0, Y0 // along
	VMULPS       Y0, Y0, Y1
	VSUBPS       Y7, Y1, Y1
	VSQRTPS      Y1, Y1
	VSUBPS       Y1, Y0, Y2
	VADDPS       Y1, Y0, Y3
	VBROADCASTSS bundle_perTop(SI), Y0
	VBROADCASTSS bundle_perBase(SI), Y1
	VBROADCASTSS bundle_transmission(SI), Y7
	VMULPS       Y0, Y2, Y2     // top run
	VMULPS       Y1, Y3, Y3     // base run
	XORQ         DX, DX

band:
	VCMPPS    LE, (R9)(DX*1), Y2, Y0
	VCMPPS    GT, 32(R9)(DX*1), Y3, Y1
	VANDPS    Y1, Y0, Y0
	VBLENDVPS Y0, Y7, Y14, Y0
	VMULPS    (DI)(DX*1), Y0, Y0
	VMOVUPS   Y0, (DI)(DX*1)
	ADDQ      $32, DX
	CMPQ      DX, R10
	JB        band

	INCQ BX
	CMPQ BX, R13
	JB   crown

	ADDQ R10, DI
	ADDQ $fan__size, R8
	DECQ CX
	JNZ  fan
	VZEROUPPER

shaded:
	RET
