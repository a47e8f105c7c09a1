"""Bodies that fall, tumble and bounce by themselves, and the joints between them."""
