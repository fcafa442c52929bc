package server

import (
	"strings"
	"testing"
)

func TestOnlyLoopbackNeedsNoToken(t *testing.T) {
	for _, c := range []struct {
		address, token, host string
		listens, refusal     string
	}{
		{address: "8080", listens: "127.0.0.1:8080"},
		{address: "0", listens: "127.0.0.1:0"},
		{address: ":8080", listens: "127.0.0.1:8080"},
		{address: ":8080", token: "t", listens: "127.0.0.1:8080"},
		{address: "LocalHost:8080", listens: "127.0.0.1:8080"},
		{address: "127.0.0.2:8080", listens: "127.0.0.2:8080"},
		{address: "[::1]:8080", listens: "[::1]:8080"},
		{address: "0.0.0.0:8080", refusal: "0.0.0.0 is not a loopback address, so a bearer token is needed"},
		{address: "0.0.0.0:8080", token: "t", listens: "0.0.0.0:8080"},
		{address: "[::]:8080", refusal: "token is needed"},
		{address: "192.0.2.1:8080", refusal: "token is needed"},
		{address: "localhost.example:8080", refusal: "token is needed"},
		{address: "8080", host: "assay.example", refusal: "token is needed"},
		{address: "8080", host: "assay.example", token: "t", listens: "127.0.0.1:8080"},
		{address: "8080", host: "https://assay.example", token: "t", refusal: "is not a host"},
		{address: "8080", host: "assay.example:443", token: "t", refusal: "is not a host"},
		{address: "8080", host: "*", token: "t", refusal: "is not a host"},
		{address: "8080", token: "two words", refusal: "one word"},
		{address: "", refusal: "is not an address"},
		{address: "localhost", refusal: "is not an address"},
		{address: "65536", refusal: "is not an address"},
		{address: "http://localhost:8080", refusal: "is not an address"},
	} {
		got, err := newAccess(HTTPOptions{Address: c.address, Token: c.token, Hosts: strings.Fields(c.host)})
		if got.address != c.listens || err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%+v: got %q, %v", c, got.address, err)
		}
	}
}
