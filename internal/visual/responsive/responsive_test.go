package responsive

import (
	"image"
	"image/color"
	"image/draw"
	"testing"

	"offstage/internal/imaging"
	"offstage/internal/page/emulate"
	"offstage/internal/visual/screenshot"
)

func TestAPageThatAPhoneZoomsOutOnIsShownWhole(t *testing.T) {
	screen, blue := image.NewRGBA(image.Rect(0, 0, 800, 800)), color.RGBA{B: 255, A: 255}
	draw.Draw(screen, image.Rect(700, 700, 800, 800), image.NewUniform(blue), image.Point{}, draw.Src)
	sheet, err := layOut([]Size{{size: emulate.Viewport{Width: 400, Height: 400}, shot: &screenshot.Shot{Image: imaging.Of(screen), Scale: 1}}})
	if err != nil {
		t.Fatal(err)
	}
	if pixels, _ := sheet.Pixels(); pixels.RGBAAt(gap+375, gap+375) != blue {
		t.Error("the screen's far corner is cut off")
	}
}
