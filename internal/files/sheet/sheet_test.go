package sheet

import (
	"bytes"
	"encoding/csv"
	"math/rand/v2"
	"strings"
	"testing"

	"offstage/internal/lenient"
)

func TestWhatASpreadsheetWouldRunStaysText(t *testing.T) {
	for text, want := range map[string]string{
		"=SUM(A1:A9)": "'=SUM(A1:A9)", "+1+cmd|x": "'+1+cmd|x", "-2+3": "'-2+3", "@A1": "'@A1", " =1": "' =1", "a;=1": "a;'=1",
		"-12.50": "-12.50", "+3 %": "+3 %", "-$4": "-$4", "-": "-", "a=b": "a=b", "": "",
	} {
		if got := asText(text); got != want {
			t.Errorf("%q is written as %q, not %q", text, got, want)
		}
	}
}

func TestRowsOfAnyShapeKeepTheirColumnsInOrder(t *testing.T) {
	var rows []Row
	if err := lenient.Unmarshal([]byte(`[{"z": "a,b", "2": 1.50}, {"=new": [1], "z": null}]`), &rows); err != nil {
		t.Fatal(err)
	}
	if got, want := string(CSV(nil, rows)), "z,2,'=new\n\"a,b\",1.50,\n,,[1]\n"; got != want {
		t.Errorf("the CSV is %q, not %q", got, want)
	}
	if encoded, _ := lenient.Marshal(rows[0]); string(encoded) != `{"z":"a,b","2":"1.50"}` {
		t.Errorf("the JSON is %s", encoded)
	}
	if lenient.Unmarshal([]byte(`[1]`), &rows) == nil {
		t.Error("a number was read as a row")
	}
}

func TestAnyTextIsOneHarmlessCell(t *testing.T) {
	random, alphabet := rand.New(rand.NewPCG(3, 4)), []rune("a1 ,;\"\n\t=+-@é")
	for range 2000 {
		letters := make([]rune, random.IntN(8))
		for i := range letters {
			letters[i] = alphabet[random.IntN(len(alphabet))]
		}
		text := string(letters)
		records, err := csv.NewReader(bytes.NewReader(CSV(nil, []Row{{{"a", text}, {"b", "end"}}}))).ReadAll()
		if err != nil || len(records) != 2 || strings.ReplaceAll(records[1][0], "'", "") != text || strings.HasPrefix(records[1][0], "=") {
			t.Fatalf("%q was read back as %q (%v)", text, records, err)
		}
	}
}
