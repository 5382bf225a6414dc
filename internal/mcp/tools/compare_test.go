package tools

import "testing"

func TestAPictureOfAnotherFormatIsNotTakenForAnAddress(t *testing.T) {
	for side, isValid := range map[string]bool{
		"shots/home.png": true, "localhost:3000/logo.svg": true, "http://localhost/a.gif": true, "home.gif": false, "shots/home.BMP": false,
	} {
		if err := (compareArgs{A: side}).Check(); (err == nil) != isValid {
			t.Errorf("%s: %v", side, err)
		}
	}
}
