package compare

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/gen2brain/webp"

	"offstage/internal/files"
	"offstage/internal/imaging"
	"offstage/internal/reply"
)

func TestEveryKindOfPNGIsTheSameBaseline(t *testing.T) {
	dir, area := t.TempDir(), image.Rect(0, 0, 40, 40)
	gate := files.New(dir, ".offstage", func() []string { return nil })
	pink := color.NRGBA{255, 127, 127, 255}
	load := func(name string, picture draw.Image, back, front color.Color, keep int) (*Side, error) {
		draw.Draw(picture, area, image.NewUniform(back), image.Point{}, draw.Src)
		draw.Draw(picture, area.Inset(10), image.NewUniform(front), image.Point{}, draw.Src)
		var data bytes.Buffer
		if err := png.Encode(&data, picture); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, name), data.Bytes()[:min(keep, data.Len())], 0o600); err != nil {
			t.Fatal(err)
		}
		return Load(gate, name)
	}
	plain, err := load("plain.png", image.NewRGBA(area), color.White, pink, 1e6)
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		picture     draw.Image
		back, front color.Color
		want        reply.Verdict
	}{
		"palette.png": {image.NewPaletted(area, color.Palette{color.White, pink}), color.White, pink, reply.Pass},
		"deep.PNG":    {image.NewNRGBA64(area), color.White, pink, reply.Pass},
		"alpha.png":   {image.NewNRGBA(area), color.Transparent, color.NRGBA{255, 0, 0, 128}, reply.Pass},
		"renamed.jpg": {image.NewRGBA(area), color.White, pink, reply.Pass},
		"grey.png":    {image.NewGray16(area), color.White, pink, reply.Fail},
	} {
		side, err := load(name, c.picture, c.back, c.front, 1e6)
		if err != nil {
			t.Fatal(err)
		}
		if comparison, err := Sides(plain, side, nil, nil, gate); err != nil || comparison.Result != c.want {
			t.Errorf("%s: %+v, %v", name, comparison, err)
		}
	}
	if _, err := load("cut.png", image.NewRGBA(area), color.White, pink, 60); err == nil {
		t.Error("half a file was read as a picture")
	}
}

func TestOnlyALossyWebPIsForgivenAShade(t *testing.T) {
	dir := t.TempDir()
	gate := files.New(dir, ".offstage", func() []string { return nil })
	grey := func(shade uint8) *image.RGBA {
		picture := image.NewRGBA(image.Rect(0, 0, 40, 40))
		draw.Draw(picture, picture.Rect, image.NewUniform(color.Gray{shade}), image.Point{}, draw.Src)
		return picture
	}
	paler := &Side{Width: 40, Height: 40, picture: imaging.Of(grey(0xf8))}
	for isLossless, want := range map[bool]reply.Verdict{true: reply.Fail, false: reply.Pass} {
		var data bytes.Buffer
		if err := webp.Encode(&data, grey(0xee), webp.Options{Lossless: isLossless}); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, "base.webp"), data.Bytes(), 0o600); err != nil {
			t.Fatal(err)
		}
		baseline, err := Load(gate, "base.webp")
		if err != nil {
			t.Fatal(err)
		}
		if comparison, err := Sides(baseline, paler, nil, nil, gate); err != nil || comparison.Result != want {
			t.Errorf("lossless is %v: %+v, %v", isLossless, comparison, err)
		}
	}
}
