"""The lines of 3^1000000 as a decimal string, with GMP."""

from gmpy2 import mpz

print((mpz(5) ** 1_000_000 - mpz(3) ** 1_000_000) // 2)
