package origin

import "testing"

func TestPolicy(t *testing.T) {
	policy, err := Parse([]string{"*.Example.test", "localhost:3000", "https://only.test:443/", "[::1]"}, []string{"bank.example.test."})
	if err != nil {
		t.Fatal(err)
	}
	for address, want := range map[string]bool{
		"https://example.test/a":           true,
		"http://a.b.EXAMPLE.test.:8080":    true,
		"https://notexample.test":          false,
		"https://example.test.other.test":  false,
		"https://example.test@other.test/": false,
		"https://www.bank.example.test":    false,
		"http://localhost:3000":            true,
		"https://localhost:3000":           true,
		"http://localhost:3001":            false,
		"https://only.test":                true,
		"http://only.test":                 false,
		"https://sub.only.test":            false,
		"https://example.test/50%#5%":      true,
		"https://bank.example.test/50%":    false,
		"http://[::1]:9":                   true,
	} {
		if got := Check(policy, address) == nil; got != want {
			t.Errorf("%s: allowed is %v", address, got)
		}
	}
	for _, text := range []string{"", "*", "example.test/path", "ftp://example.test", "a b", "user@example.test", "bücher.test", "a.test:x"} {
		if _, err := Parse(nil, []string{text}); err == nil {
			t.Errorf("%q was taken for a site", text)
		}
	}
}

func TestOnlyLocalAndNamedSitesAreForTesting(t *testing.T) {
	for address, want := range map[string]bool{
		"http://localhost:3000/50%": true, "http://localhost:3000/": true, "http://app.localhost/": true, "https://shop.TEST./": true, "http://127.0.0.2/": true, "http://[::1]:80/": true,
		"https://staging.example.com/a": true, "http://staging.example.com/": false, "https://example.com/": false, "http://192.168.1.2/": false,
		"https://localhost.example.com/": false, "https://latest/": false, "https://localhost@example.com/": false, "about:blank": false,
	} {
		if IsForTesting([]string{"https://staging.example.com"}, address) != want {
			t.Errorf("%s: want %v", address, want)
		}
	}
}
