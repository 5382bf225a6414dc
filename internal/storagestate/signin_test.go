package storagestate

import (
	"reflect"
	"strings"
	"testing"

	"offstage/internal/wire"
)

func TestAHandWrittenStateIsCompleted(t *testing.T) {
	state, err := parse([]byte("\ufeff" + `{"cookies": [{"name": "a", "value": " b ", "domain": "x.test.", "sameSite": "strict",
		"_crHasCrossSiteAncestor": false}],
		"origins": [{"origin": "https://X.test/", "localStorage": [], "indexedDB": [{}]}]}`))
	want := wire.Cookie{Name: "a", Value: "b", Domain: "x.test", Path: "/", Expires: -1, SameSite: "Strict", HasCrossSiteAncestor: new(false)}
	if err != nil || !reflect.DeepEqual(state.Cookies[0], want) || state.Origins[0].Origin != "https://x.test" || len(state.Origins[0].IndexedDB) != 1 {
		t.Errorf("got %+v, %v", state, err)
	}
}

func TestARefusalNamesTheCauseAndNoValue(t *testing.T) {
	for want, text := range map[string]string{
		"neither cookies nor origins":              `{"name": "s3cret"}`,
		"does not hold an object":                  `[{"name": "s3cret"}]`,
		"cookie 1 has no domain":                   `{"cookies": [{"value": "s3cret"}]}`,
		"cookie 2 has a semicolon":                 `{"cookies": [{"domain": "a"}, {"domain": "a", "value": "s3cret; Path=/"}]}`,
		"line 2: cookies.0.expires must be a numb": "{\n" + `"cookies": [{"expires": "s3cret"}]}`,
		"origin 1 is not one":                      `{"origins": [{"origin": "file:///s3cret"}]}`,
	} {
		if _, err := parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
