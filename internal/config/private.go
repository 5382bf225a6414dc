package config

import (
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"offstage/internal/origin"
	"offstage/internal/wire"
)

var headerName = regexp.MustCompile(`^[\w.-]+$`)

// Launches reports whether the settings ask for a private browser, by name or by what only such a browser can do.
func (s Settings) Launches() bool {
	needsOne := s.StorageState+s.Actor+s.Proxy != "" || len(s.Header)+len(s.BasicAuth) > 0 || s.IgnoreCertificateErrors
	return s.Browser == "launch" || s.Browser == "auto" && needsOne
}

// Headers are what a private browser adds to its requests. Load has refused settings that cannot be read as such.
func (s Settings) Headers() []wire.OriginHeader {
	headers, _ := s.parseHeaders()
	return headers
}

// parseHeaders repeats no value in an error.
func (s Settings) parseHeaders() (headers []wire.OriginHeader, err error) {
	for _, text := range s.Header {
		site, header, _ := strings.Cut(text, " ")
		name, value, hasValue := strings.Cut(header, ":")
		name, value = strings.TrimSpace(name), strings.TrimSpace(value)
		origin, err := origin.Origin(site)
		if err != nil || !hasValue || !headerName.MatchString(name) || strings.ContainsFunc(value, unicode.IsControl) {
			return nil, errors.New(`--header takes the origin that is to get it, then the header: "https://staging.example.com X-Token: abc"`)
		}
		headers = append(headers, wire.OriginHeader{Origin: origin, Name: name, Value: value})
	}
	for _, text := range s.BasicAuth {
		site, credentials, _ := strings.Cut(text, " ")
		origin, err := origin.Origin(site)
		if err != nil || !strings.Contains(credentials, ":") {
			return nil, errors.New(`--basic-auth takes the origin that is to get it, then the credentials: "https://staging.example.com user:password"`)
		}
		value := "Basic " + base64.StdEncoding.EncodeToString([]byte(strings.TrimSpace(credentials)))
		headers = append(headers, wire.OriginHeader{Origin: origin, Name: "Authorization", Value: value})
	}
	return headers, nil
}

func (s Settings) checkPrivate() error {
	switch {
	case s.StorageState != "" && s.Actor != "":
		return errors.New("--storage-state and --actor are two ways to sign in. Keep one")
	case s.StorageState+s.Actor != "" && !s.Launches():
		return fmt.Errorf("--storage-state and --actor sign a private browser in, and never touch a person's profile. "+
			"Leave out --browser %s", s.Browser)
	}
	_, badHeader := s.parseHeaders()
	_, badProxy := parseProxy(s.Proxy)
	return errors.Join(badHeader, badProxy)
}

// ProxyURL is a private browser's proxy, or nil. Load has refused settings that cannot be read as one.
func (s Settings) ProxyURL() *url.URL {
	address, _ := parseProxy(s.Proxy)
	return address
}

func parseProxy(proxy string) (*url.URL, error) {
	if proxy == "" {
		return nil, nil
	}
	if !strings.Contains(proxy, "://") {
		proxy = "http://" + proxy
	}
	address, err := url.Parse(proxy)
	switch {
	case err != nil, address.Port() == "", strings.Trim(address.Path, "/") != "",
		!slices.Contains([]string{"http", "https", "socks4", "socks5"}, address.Scheme):
		return nil, errors.New("--proxy takes a host and a port, such as http://proxy.example.com:3128 or socks5://localhost:1080")
	case address.User != nil:
		return nil, errors.New("--proxy holds credentials, which Chrome does not take. " +
			"Use a proxy that needs none, such as a local one that forwards to it")
	}
	return address, nil
}
