package light

// HasAVX2 lets tests switch the vector kernels off.
var HasAVX2 = &hasAVX2
