package pixeldiff

import (
	"image"
	"image/color"
	"image/draw"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func picture(width, height int, shade uint8, boxes ...image.Rectangle) *image.RGBA {
	pixels := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(pixels, pixels.Rect, image.White, image.Point{}, draw.Src)
	for _, box := range boxes {
		draw.Draw(pixels, box, image.NewUniform(color.Gray{shade}), image.Point{}, draw.Src)
	}
	return pixels
}

func TestRegionsHoldEveryDifferingPixelAndNoIgnoredOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		side := rapid.IntRange(0, 90)
		box := rapid.Custom(func(t *rapid.T) image.Rectangle {
			return image.Rect(side.Draw(t, "x"), side.Draw(t, "y"), side.Draw(t, "x2"), side.Draw(t, "y2"))
		})
		boxes, ignored := rapid.SliceOfN(box, 0, 4).Draw(t, "boxes"), box.Draw(t, "ignored")
		found, count := Quick(picture(70, 100, 0), picture(100, 70, 0, boxes...), 0, ignored), 0
		for i := range 70 * 70 {
			if at := image.Pt(i%70, i/70); slices.ContainsFunc(boxes, at.In) && !at.In(ignored) {
				if count++; !slices.ContainsFunc(found.Regions, func(r Region) bool { return at.In(r.Box) }) {
					t.Fatalf("%v is in no region of %v", at, found.Regions)
				}
			}
		}
		if found.Pixels != count || found.Total != 70*70 {
			t.Fatalf("%d of %d differ, not %d", found.Pixels, found.Total, count)
		}
	})
}

func TestPerceptual(t *testing.T) {
	square := image.Rect(20, 20, 40, 40)
	bar := image.Rect(20, 0, 40, 60)
	smoothed := picture(60, 60, 128, bar.Inset(-1))
	draw.Draw(smoothed, bar, image.Black, image.Point{}, draw.Src)
	for name, c := range map[string]struct {
		a, b          *image.RGBA
		masks         []image.Rectangle
		pixels, total int
	}{
		"equal":           {picture(60, 60, 0, square), picture(60, 60, 0, square), nil, 0, 3600},
		"a shade of grey": {picture(60, 60, 0), picture(60, 60, 245, square), nil, 400, 3600},
		"anti-aliasing":   {picture(60, 60, 0, bar), smoothed, nil, 0, 3600},
		"overlapping masks": {
			picture(60, 60, 0), picture(60, 60, 0, square),
			[]image.Rectangle{image.Rect(20, 20, 40, 30), image.Rect(20, 25, 40, 35)}, 100, 3300,
		},
		"clear is white": {picture(60, 60, 0), image.NewRGBA(image.Rect(0, 0, 50, 70)), nil, 0, 3000},
	} {
		if found, _, err := Perceptual(c.a, c.b, 0.02, c.masks); err != nil || found.Pixels != c.pixels || found.Total != c.total {
			t.Errorf("%s: %d of %d differ (%v)", name, found.Pixels, found.Total, err)
		}
	}
}
