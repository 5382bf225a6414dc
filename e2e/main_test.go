// Package e2e tests the tools along the user's path. e2e/rig is the rig.
package e2e

import (
	"image"
	"image/color"
	"os"
	"testing"

	"offstage/e2e/rig"
)

type args = rig.Args

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }

// wantColour checks one pixel, with room for lossy encoding.
func wantColour(t testing.TB, picture image.Image, x, y int, want color.RGBA) {
	t.Helper()
	got := color.RGBAModel.Convert(picture.At(x, y)).(color.RGBA)
	if ycc, isLossyWebP := picture.(*image.YCbCr); isLossyWebP && !near(got, want) {
		got = studioSwing(ycc.YCbCrAt(x, y))
	}
	if !near(got, want) {
		t.Fatalf("the pixel at %d,%d is %v, not %v", x, y, got, want)
	}
}

func near(a, b color.RGBA) bool {
	within := func(x, y uint8) bool { return max(x, y)-min(x, y) <= 6 }
	return within(a.R, b.R) && within(a.G, b.G) && within(a.B, b.B)
}

// studioSwing converts WebP's limited range, which Go's decoder reads as if it were JPEG's full one.
func studioSwing(c color.YCbCr) color.RGBA {
	y, cb, cr := 1.164*(float64(c.Y)-16), float64(c.Cb)-128, float64(c.Cr)-128
	clamp := func(v float64) uint8 { return uint8(min(255, max(0, v+0.5))) }
	return color.RGBA{clamp(y + 1.596*cr), clamp(y - 0.392*cb - 0.813*cr), clamp(y + 2.017*cb), 255}
}
