package rig

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The colours of the pages that are captured, by their names in CSS.
var (
	Red     = color.RGBA{255, 0, 0, 255}
	Lime    = color.RGBA{0, 255, 0, 255}
	Blue    = color.RGBA{0, 0, 255, 255}
	Yellow  = color.RGBA{255, 255, 0, 255}
	Magenta = color.RGBA{255, 0, 255, 255}
	White   = color.RGBA{255, 255, 255, 255}
)

// NoMargin puts a page's content at its very corner.
const NoMargin = `<style>body { margin: 0 }</style>`

// StripeColour differs for each of 400 stripes, and by far between neighbours.
func StripeColour(i int) color.RGBA {
	return color.RGBA{uint8(30 + i%2*170), uint8(20 + i/2%14*16), uint8(20 + i/28%15*15), 255}
}

// Stripes is a column of count stripes.
func Stripes(count, height int) string {
	var html strings.Builder
	for i := range count {
		c := StripeColour(i)
		fmt.Fprintf(&html, `<div style="height: %dpx; background: rgb(%d %d %d)"></div>`, height, c.R, c.G, c.B)
	}
	return html.String()
}

// WantStripes checks every row of one column: a row lost or doubled at a seam shifts all that follows.
func WantStripes(t testing.TB, picture image.Image, x, top, count int, height float64) {
	t.Helper()
	edge := func(i int) int { return top + int(math.Round(float64(i)*height)) }
	for i := range count {
		WantFilled(t, picture, image.Rect(x, edge(i), x+1, edge(i+1)), StripeColour(i))
	}
}

// WantFilled checks every pixel of an area.
func WantFilled(t testing.TB, picture image.Image, area image.Rectangle, want color.RGBA) {
	t.Helper()
	if area.Empty() || !area.In(picture.Bounds()) {
		t.Fatalf("the picture is %v, and does not hold %v", picture.Bounds(), area)
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if !IsNear(color.RGBAModel.Convert(picture.At(x, y)).(color.RGBA), want) {
				WantColour(t, picture, x, y, want)
			}
		}
	}
}

// WantSize checks a picture's size in pixels.
func WantSize(t testing.TB, picture image.Image, width, height int) {
	t.Helper()
	if got := picture.Bounds().Size(); got != image.Pt(width, height) {
		t.Fatalf("the picture is %d×%d, not %d×%d", got.X, got.Y, width, height)
	}
}

// SavedScreenshot takes a screenshot to a PNG file, and reads that.
func SavedScreenshot(t testing.TB, agent *Agent, arguments Args, says ...string) image.Image {
	t.Helper()
	arguments["filePath"] = "shot.png"
	agent.OK("browser_screenshot", arguments, says...)
	return ReadPicture(t, filepath.Join(agent.Dir, "shot.png"), "png")
}

// ReadPicture decodes a file, which must be of that format.
func ReadPicture(t testing.TB, path, format string) image.Image {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	picture, found, err := image.Decode(bytes.NewReader(data))
	if err != nil || found != format {
		t.Fatalf("%s is a %s (%v), not a %s", path, found, err, format)
	}
	return picture
}

// WantColour checks one pixel, with room for lossy encoding.
func WantColour(t testing.TB, picture image.Image, x, y int, want color.RGBA) {
	t.Helper()
	got := color.RGBAModel.Convert(picture.At(x, y)).(color.RGBA)
	if ycc, isLossyWebP := picture.(*image.YCbCr); isLossyWebP && !IsNear(got, want) {
		got = studioSwing(ycc.YCbCrAt(x, y))
	}
	if !IsNear(got, want) {
		t.Fatalf("the pixel at %d,%d is %v, not %v", x, y, got, want)
	}
}

// IsNear reports whether two colours differ by no more than lossy encoding explains.
func IsNear(a, b color.RGBA) bool {
	within := func(x, y uint8) bool { return max(x, y)-min(x, y) <= 6 }
	return within(a.R, b.R) && within(a.G, b.G) && within(a.B, b.B)
}

// studioSwing converts WebP's limited range, which Go's decoder reads as if it were JPEG's full one.
func studioSwing(c color.YCbCr) color.RGBA {
	y, cb, cr := 1.164*(float64(c.Y)-16), float64(c.Cb)-128, float64(c.Cr)-128
	clamp := func(v float64) uint8 { return uint8(min(255, max(0, v+0.5))) }
	return color.RGBA{clamp(y + 1.596*cr), clamp(y - 0.392*cb - 0.813*cr), clamp(y + 2.017*cb), 255}
}
