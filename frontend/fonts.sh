#!/bin/sh
# Cuts the fonts down to what the pages need. It takes pyftsubset, from the fonttools and brotli packages.
set -eu
cd "$(dirname "$0")"
out=../app/static/fonts
subset() { pyftsubset "node_modules/$1" --output-file="$out/$2.woff2" --flavor=woff2 --no-hinting --unicodes="$3" --layout-features="$4"; }

latin=20-7E,A0-FF,2013,2014,2018,2019,201C,201D,2026,2212
subset @fontsource-variable/inter/files/inter-latin-wght-normal.woff2 text "$latin" kern,tnum
subset @fontsource-variable/jetbrains-mono/files/jetbrains-mono-latin-wght-normal.woff2 code 20-7E,2026 ""

# The common signs load with any formula, and the whole font only for a sign outside them. See tokens.css.
math=@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff2
common=20-7E,A0,AF,B1,B7,D7,2C6,2DC,302-305,391-3C9,2016,2026,2032,2061-2063,210E,211D,2190-2194,21A6,2202,2207,2208,220F,2211,2212,2217,221A,221E,2223,2225,2248,2260,2264,2265,2299,22A4,22C5,22EF,1D434-1D467,1D6FC-1D71B
subset $math math "$common" ""
cp "node_modules/$math" "$out/math-whole.woff2"
