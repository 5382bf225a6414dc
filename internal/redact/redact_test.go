package redact

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/url"
	"strings"
	"testing"
)

// In each case ※ is a credential on the way in and the mark on the way out; the rest must stay.
func check(t *testing.T, redact func(string) string, cases ...string) {
	t.Helper()
	for _, c := range cases {
		given, want := strings.ReplaceAll(c, "※", "s3cr3tS3CR3Ts3cr3t"), strings.ReplaceAll(c, "※", Mark)
		if got := redact(given); got != want {
			t.Errorf("%s\n gave %s\n  not %s", given, got, want)
		}
		if again := redact(want); again != want {
			t.Errorf("redacting %s again gave %s", want, again)
		}
	}
}

func TestURL(t *testing.T) {
	check(t, URL,
		"https://ada:※@shop.example/cart",
		"https://shop.example/?page=2&access_token=※&sort=name",
		"https://shop.example/cb?code=※&state=abc#id_token=※",
		"https://shop.example/a;jsessionid=※",
		"https://s3.example/f?X-Amz-Credential=※&X-Amz-Signature=※&X-Amz-Expires=60",
		"https://shop.example/?user%5Bpassword%5D=※&apiKey=※",
		"https://shop.example/login?next=https%3A%2F%2Fshop.example%2F%3Ftoken%3D※",
		"https://shop.example/#/reset?token=※",
		"https://shop.example:8080/@ada?author=ada&code=US&key=name&max_tokens=5&token=&keyword=password",
	)
}

func TestACardsNumberNeedsItsNameAndItsShape(t *testing.T) {
	const given, want = "/pay?cc=4242+4242+4242+4242&card=7&order=4242424242424242", "/pay?cc=" + Mark + "&card=7&order=4242424242424242"
	if got := URL(given); got != want {
		t.Error(got)
	}
}

func TestHeader(t *testing.T) {
	check(t, func(line string) string {
		name, value, _ := strings.Cut(line, ": ")
		return name + ": " + Header(name, value)
	},
		"Authorization: Bearer ※", "authorization: ※", "Cookie: a=※; b=※", "Set-Cookie: a=※; Path=/; HttpOnly",
		"X-API-Key: ※", "X-CSRFToken: ※", "X-Auth: ※", "Location: /next?token=※", "Referer: https://shop.example/?sid=※",
		"Access-Control-Allow-Credentials: true", "Access-Control-Allow-Headers: authorization", `WWW-Authenticate: Basic realm="shop"`,
	)
}

func TestBody(t *testing.T) {
	check(t, Body,
		`{ "user": "ada",  "password" : "※", "token_type": "Bearer", "expires_in": 3600 }`,
		`{"session": {"user": "ada", "refreshToken": "※"}, "credentials": {"a": ["※"]}, "error": {"code": "INSUFFICIENT_FUNDS"}}`,
		`[{"name": "Authorization", "value": "Bearer ※"}, {"name": "colour", "value": "red"}]`,
		`{"variables": "{\"password\":\"※\"}", "next": "https://shop.example/?token=※"}`,
		"{\"token\":\"※\"}\n{\"token\":\"※\"}\n",
		`{"user": "ada", "password": "※`,
		`)]}' {"secret": "※"}`,
		"user=ada&password=※&remember=on",
		"--x\r\nContent-Disposition: form-data; name=\"password\"\r\n\r\n※\r\n"+
			"--x\r\nContent-Disposition: form-data; name=\"user\"\r\n\r\nada\r\n--x--",
		`<meta name="csrf-token" content="※"><input name="q" value="hats">`,
		`{"hasPassword": true, "token": null}`, "", "{", "plain words",
	)
	if got := Body(`{"pin": 1234}`); got != `{"pin": "REDACTED"}` {
		t.Errorf("a number gave %s", got)
	}
}

func TestText(t *testing.T) {
	check(t, Text,
		`signed in {user: "ada", token: "※"}`, "sent Bearer ※ twice", "api_key=※ failed",
		"at send (https://shop.example/?token=※:15:12)",
		"shop.example/?token=※", `Unexpected token '<', "<html>" is not valid JSON`, "token: undefined", "Basic authentication failed",
		"PASS: 0 of 9 pixels\nPASS: no finding", "USER: ada, PASS: ※", "PASS=※", "pass: ※",
	)
	for _, shape := range []string{"eyJhbGciOi.eyJzdWIiOi.c2ln", "ghp_" + strings.Repeat("a1", 18), "AKIA" + strings.Repeat("A", 16)} {
		if got := Text("got " + shape + " back"); got != "got REDACTED back" {
			t.Errorf("%s gave %s", shape, got)
		}
	}
}

func TestASecretSurvivesNoNestingOrCut(t *testing.T) {
	const secret = "s3cr3t0123456789"
	random := rand.New(rand.NewPCG(1, 2))
	encode := func(value any) string {
		text, _ := json.Marshal(value)
		return string(text)
	}
	for range 2000 {
		var value any = map[string]any{[]string{"password", "apiKey", "access_token"}[random.IntN(3)]: secret, "kept": "visible"}
		isPlain := true
		for depth := range random.IntN(4) {
			switch name := fmt.Sprint("field", depth); random.IntN(4) {
			case 0:
				value = []any{1.5, value, nil}
			case 1:
				value = map[string]any{name: value, "ü\"": true}
			case 2:
				value, isPlain = map[string]any{name: encode(value)}, false
			case 3:
				value, isPlain = []any{"https://shop.example/?q=" + url.QueryEscape(encode(value))}, false
			}
		}
		body := encode(value)
		if got := Body(body); strings.Contains(got, secret) || !strings.Contains(got, "visible") || !json.Valid([]byte(got)) {
			t.Fatalf("%s\ngave %s", body, got)
		}
		if cut := body[:random.IntN(len(body))]; isPlain && strings.Contains(Body(cut), secret[:3]) {
			t.Fatalf("%s\ngave %s", cut, Body(cut))
		}
	}
}

func TestWhatLiesTooDeepIsRedactedUnread(t *testing.T) {
	if got, want := URL("/"+strings.Repeat("?next=/", 2000)), "/"+strings.Repeat("?next=/", 8)+"?next="+Mark; got != want {
		t.Errorf("got %.200s", got)
	}
}

func BenchmarkBody(b *testing.B) {
	for name, piece := range map[string]string{
		"json":   `{"id": 17, "title": "Opera glasses", "url": "https://shop.example/items?id=17"}`,
		"script": `function f(a,b){return a?{key:b,value:"/x"}:b=null}`,
	} {
		b.Run(name, func(b *testing.B) {
			body := strings.Repeat(piece, 10_000)
			b.SetBytes(int64(len(body)))
			for b.Loop() {
				Body(body)
			}
		})
	}
}

func TestATypedSecretIsHiddenUnderAnyName(t *testing.T) {
	const part = "--b\r\nContent-Disposition: form-data; name=\"v\"\r\n\r\n"
	for given, want := range map[string]string{
		"/admin/?q=admin&r=admins#v=admin":                         "/admin/?q=※&r=admins#v=※",
		"v=a+b%26%22c&w=a%20b%26%22c&cvc=123":                      "v=※&w=※&cvc=123",
		`{"admin": "admin", "v": ["a b\u0026\"c"], "w": "admins"}`: `{"admin": "※", "v": ["※"], "w": "admins"}`,
		part + "admin\r\n--b--":                                    part + "※\r\n--b--",
	} {
		if got := Values(given, []string{"admin", `a b&"c`, "123"}); got != strings.ReplaceAll(want, "※", Mark) {
			t.Errorf("%s gave %s", given, got)
		}
	}
}
