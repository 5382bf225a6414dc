package visual

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"math"
	"testing"

	"offstage/e2e/rig"
)

// boundsOf is the smallest box around the pixels of a colour.
func boundsOf(picture image.Image, colour color.RGBA) (box image.Rectangle) {
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if rig.IsNear(color.RGBAModel.Convert(picture.At(x, y)).(color.RGBA), colour) {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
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
