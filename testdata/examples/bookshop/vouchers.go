package main

import (
	"math/rand"
	"net/http"
	"strconv"
)

func (s *shop) voucher(w http.ResponseWriter, r *http.Request) {
	code := rand.Intn(1000000)
	w.Header().Set("X-Voucher", strconv.Itoa(code))
}
