package e2e

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"offstage/e2e/rig"
)

// The colours of the pages that are photographed, by their names in CSS.
var (
	red     = color.RGBA{255, 0, 0, 255}
	lime    = color.RGBA{0, 255, 0, 255}
	blue    = color.RGBA{0, 0, 255, 255}
	yellow  = color.RGBA{255, 255, 0, 255}
	magenta = color.RGBA{255, 0, 255, 255}
	white   = color.RGBA{255, 255, 255, 255}
)

const noMargin = `<style>body { margin: 0 }</style>`

// stripeColour differs for each of 400 stripes, and by far between neighbours.
func stripeColour(i int) color.RGBA {
	return color.RGBA{uint8(30 + i%2*170), uint8(20 + i/2%14*16), uint8(20 + i/28%15*15), 255}
}

// stripes is a column of count stripes.
func stripes(count, height int) string {
	var html strings.Builder
	for i := range count {
		c := stripeColour(i)
		fmt.Fprintf(&html, `<div style="height: %dpx; background: rgb(%d %d %d)"></div>`, height, c.R, c.G, c.B)
	}
	return html.String()
}

// wantStripes checks every row of one column: a row lost or doubled at a seam shifts all that follows.
func wantStripes(t testing.TB, picture image.Image, x, top, count int, height float64) {
	t.Helper()
	edge := func(i int) int { return top + int(math.Round(float64(i)*height)) }
	for i := range count {
		wantFilled(t, picture, image.Rect(x, edge(i), x+1, edge(i+1)), stripeColour(i))
	}
}

func wantFilled(t testing.TB, picture image.Image, area image.Rectangle, want color.RGBA) {
	t.Helper()
	if area.Empty() || !area.In(picture.Bounds()) {
		t.Fatalf("the picture is %v, and does not hold %v", picture.Bounds(), area)
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if !near(color.RGBAModel.Convert(picture.At(x, y)).(color.RGBA), want) {
				wantColour(t, picture, x, y, want)
			}
		}
	}
}

func wantSize(t testing.TB, picture image.Image, width, height int) {
	t.Helper()
	if got := picture.Bounds().Size(); got != image.Pt(width, height) {
		t.Fatalf("the picture is %d×%d, not %d×%d", got.X, got.Y, width, height)
	}
}

// boundsOf is the smallest box around the pixels of a colour.
func boundsOf(picture image.Image, colour color.RGBA) (box image.Rectangle) {
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if near(color.RGBAModel.Convert(picture.At(x, y)).(color.RGBA), colour) {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

// saved takes a screenshot to a PNG file, and reads that.
func saved(t testing.TB, agent *rig.Agent, arguments args, says ...string) image.Image {
	t.Helper()
	arguments["filePath"] = "shot.png"
	agent.OK("browser_screenshot", arguments, says...)
	return readPicture(t, filepath.Join(agent.Dir, "shot.png"), "png")
}

func readPicture(t testing.TB, path, format string) image.Image {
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

// stacked joins a reply's slices, each of which must be within the bounds of an inline picture.
func stacked(t testing.TB, reply rig.Reply) image.Image {
	t.Helper()
	whole := image.NewRGBA(image.Rectangle{})
	for _, content := range reply.Images {
		slice, _, err := image.Decode(bytes.NewReader(content.Data))
		if err != nil {
			t.Fatal(err)
		}
		size, above := slice.Bounds().Size(), whole
		if size.X > 1536 || size.Y > 2000 {
			t.Fatalf("a slice is %v", size)
		}
		whole = image.NewRGBA(image.Rect(0, 0, size.X, above.Rect.Dy()+size.Y))
		draw.Draw(whole, above.Rect, above, image.Point{}, draw.Src)
		draw.Draw(whole, slice.Bounds().Add(image.Pt(0, above.Rect.Dy())), slice, image.Point{}, draw.Src)
	}
	return whole
}

func measured(agent *rig.Agent, expression string) int {
	return int(math.Round(agent.Page.Eval(expression).(float64)))
}
