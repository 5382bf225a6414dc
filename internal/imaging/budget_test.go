package imaging

import (
	"bytes"
	"image"
	"testing"

	"offstage/internal/reply"
)

func TestFitGivesUpInOrder(t *testing.T) {
	const whole = ". filePath saves it whole."
	noisy := grain(400, 300, 200)
	for name, test := range map[string]struct {
		pixels *image.RGBA
		as     string
		bytes  int
		format string
		size   image.Point
		slices int
		cut    string
	}{
		"flat colour stays lossless": {halves(800, 600), "", maxBytes, PNG, image.Pt(800, 600), 1, ""},
		"a photograph becomes JPEG":  {grain(500, 400, 20), "", maxBytes, JPEG, image.Pt(500, 400), 1, ""},
		"too wide": {
			halves(3072, 100), "", maxBytes, PNG, image.Pt(1536, 50), 1, "Image budget (6 slices of 1536×2000): shrunk to 50%" + whole,
		},
		"tall": {halves(100, 4001), "", maxBytes, PNG, image.Pt(100, 4001), 3, ""},
		"too tall": {
			halves(10, 24_000), "", maxBytes, PNG, image.Pt(10, 12_000), 6,
			"Image budget (6 slices of 1536×2000): only the top 50% is shown" + whole,
		},
		"quality before size": {noisy, "", 60_000, JPEG, image.Pt(400, 300), 1, "Image budget (test): compressed harder" + whole},
		"then size": {
			noisy, "", 20_000, JPEG, image.Pt(300, 225), 1, "Image budget (test): shrunk to 75%, compressed harder" + whole,
		},
		"a format asked for is kept": {noisy, PNG, 250_000, PNG, image.Pt(300, 225), 1, "Image budget (test): shrunk to 75%" + whole},
		"slices stay readable": {
			grain(100, 8000, 200), "", 90_000, JPEG, image.Pt(75, 4000), 2,
			"Image budget (test): shrunk to 75%, compressed harder, only the top 66% is shown" + whole,
		},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := Budget{test.bytes, "test"}.Fit(Of(test.pixels), Encoding{Format: test.as})
			if err != nil || got.Size != test.size || len(got.Slices) != test.slices || got.Cut != test.cut {
				t.Fatalf("got %v in %d slices, and %q (%v)", got.Size, len(got.Slices), got.Cut, err)
			}
			height := 0
			for _, slice := range got.Slices {
				picture, err := Read(test.format, slice.Data)
				if err != nil || slice.MIME != "image/"+test.format {
					t.Fatalf("a slice is %s (%v)", slice.MIME, err)
				}
				height += picture.Size().Y
			}
			if height != test.size.Y || weight(got.Slices) > test.bytes {
				t.Fatalf("the slices are %d tall and have %d bytes", height, weight(got.Slices))
			}
		})
	}
}

func TestAPictureThatFitsIsNotEncodedAgain(t *testing.T) {
	picture := encoded(t, halves(64, 64), JPEG)
	got, err := ReplyBudget().Fit(picture, Encoding{Format: JPEG})
	if err != nil || !bytes.Equal(got.Slices[0].Data, picture.data) {
		t.Fatalf("it was changed (%v)", err)
	}
}

func TestTheClientCanOnlyLowerTheBudget(t *testing.T) {
	for tokens, want := range map[string]int{"": maxBytes, "many": maxBytes, "-1": maxBytes, "9000000": maxBytes, "25000": 51_750, "10": minBytes} {
		t.Setenv("MAX_MCP_OUTPUT_TOKENS", tokens)
		if got := ReplyBudget().Bytes; got != want {
			t.Errorf("%q tokens allow %d bytes, not %d", tokens, got, want)
		}
	}
}

func TestRationCompressesBeforeItDrops(t *testing.T) {
	const advice = ". Ask for fewer in one call, or use filePath."
	flat, photo := inline(PNG, encoded(t, halves(200, 200), PNG).data), inline(PNG, encoded(t, grain(200, 200, 200), PNG).data)
	images := []reply.Image{flat, photo, photo}
	for _, test := range []struct {
		bytes, kept int
		cut         string
	}{
		{maxBytes, 3, ""},
		{50_000, 3, "Image budget (test): 2 images compressed harder" + advice},
		{20_000, 2, "Image budget (test): 1 image compressed harder, only the first 2 of 3 are shown" + advice},
	} {
		kept, cut := Budget{test.bytes, "test"}.Ration(images)
		if len(kept) != test.kept || cut != test.cut || weight(kept) > test.bytes || !bytes.Equal(kept[0].Data, flat.Data) {
			t.Errorf("within %d: %d images of %d bytes, and %q", test.bytes, len(kept), weight(kept), cut)
		}
	}
}
