package annotate

import (
	"image"
	"image/color"
	"testing"

	"offstage/internal/wire"
)

func TestDrawOutlinesABoxAtTheCanvasScale(t *testing.T) {
	canvas := image.NewRGBA(image.Rect(0, 0, 200, 200))
	black := color.RGBA{A: 255}
	drawn, err := Draw(canvas, []Mark{
		{Box: wire.Rect{X: 10, Y: 40, Width: 50, Height: 30}, Label: "12", Colour: black},
		{Box: wire.Rect{X: 500, Y: 0, Width: 10, Height: 10}, Label: "outside"},
	}, 2)
	if err != nil || drawn != 1 {
		t.Fatal(drawn, err)
	}
	for at, want := range map[image.Point]color.RGBA{
		{16, 100}: black, {19, 100}: black, {123, 143}: black, {15, 100}: {}, {20, 100}: {}, {124, 143}: {}, {16, 75}: black,
	} {
		if got := canvas.RGBAAt(at.X, at.Y); got != want {
			t.Errorf("the pixel at %v is %v, not %v", at, got, want)
		}
	}
	letters := 0
	for y := range 80 {
		for x := range 200 {
			if canvas.RGBAAt(x, y).R == 255 {
				letters++
			}
		}
	}
	if letters < 50 {
		t.Errorf("the label has %d white pixels", letters)
	}
}

func TestALabelGoesWhereItHidesLeast(t *testing.T) {
	bounds, size := image.Rect(0, 0, 200, 100), image.Pt(20, 10)
	middle := image.Rect(50, 50, 100, 70)
	for name, test := range map[string]struct {
		box           image.Rectangle
		labels, boxes []image.Rectangle
		want          image.Point
	}{
		"above":                {middle, nil, nil, image.Pt(50, 40)},
		"beside another label": {middle, []image.Rectangle{image.Rect(45, 40, 65, 50)}, nil, image.Pt(80, 40)},
		"clear of a row above": {middle, nil, []image.Rectangle{image.Rect(0, 30, 200, 50)}, image.Pt(30, 50)},
		"within the picture":   {image.Rect(0, 0, 50, 20), nil, nil, image.Pt(50, 0)},
		"inside if it must":    {bounds, nil, nil, image.Pt(0, 0)},
	} {
		if got := place(size, test.box, bounds, test.labels, append(test.boxes, test.box)); got.Min != test.want {
			t.Errorf("%s: at %v, not %v", name, got.Min, test.want)
		}
	}
}
