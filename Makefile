.PHONY: build test lint figures readme-figures check-figures bless bench fuzz

build:
	cargo build --release --locked

test:
	cargo test --locked

lint:
	cargo fmt --check
	rustfmt --check --edition 2024 fuzz/examples/*.rs
	cargo clippy --locked --all-targets -- -D warnings
	RUSTDOCFLAGS="-D warnings" cargo doc --locked --no-deps --lib

# Every scene as a GIF, with a gallery in out/index.html.
figures: build
	target/release/chickrender scenes -o out

readme-figures check-figures:
	cargo run --locked -- scenes/smoke.toml --set chick.look=chick -o out/readme/smoke.gif $(MODE)
	cargo run --locked -- scenes/sketches/orbit.js -o out/readme/orbit.gif $(MODE)
	cargo run --locked -- scenes/showpiece.toml -o out/readme/showpiece.gif $(MODE)
	cargo run --locked -- scenes/particles/sunset-fire.toml -o out/readme/sunset-fire.gif $(MODE)
	cargo run --locked -- scenes/diagrams/pendulum-forces.toml -o out/readme/pendulum-forces.png $(MODE)
	cargo run --locked -- scenes/diagrams/spring-energy.toml -o out/readme/spring-energy.png $(MODE)

check-figures: MODE = --check

# Accepts the present output as right: reference pictures, messages, hashes, and the manual's pictures and keys.
bless: readme-figures
	BLESS=1 cargo test --locked

bench:
	cargo bench --locked

# Feeds each parser of ours for FUZZ_SECONDS. What breaks one is saved in fuzz/target/findings.
FUZZ_TARGETS = lesson page markup svg
FUZZ_SECONDS = 600

fuzz:
	fuzz/run $(FUZZ_SECONDS) $(FUZZ_TARGETS)
