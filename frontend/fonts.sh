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
letters=20-7E,A0,391-3C9,3D5,3F5,210E,2113,1D434-1D467,1D6FC-1D71B,27C2,1D7CF
blackboard=2115,2119,211D,2124,1D53C,1D540,1D7D9
calligraphic=210B,2112,1D49E,1D49F,1D4A9,1D4AA,1D4B3,1D4B4
accents=AF,2C6,2DC,302-305,2032,2033
signs=B1,B7,D7,2016,2026,2061-2063,2190-2194,21A6,21D2,2200,2202,2207-2209,220F,2211,2212,2217,2218,221A,221D,221E
signs=$signs,2223,2225,2229,222A,223C,2248,2260,2264,2265,226A,226B,2299,22A4,22C5,22EF,2308-230B,27E8,27E9
subset $math math "$letters,$blackboard,$calligraphic,$accents,$signs" ""
cp "node_modules/$math" "$out/math-whole.woff2"
