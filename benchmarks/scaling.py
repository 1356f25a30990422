"""Time and memory at the usual size and at ten times that, each in a fresh process."""

from .timing import alone, duration, heading, row

RANDOM = "A = ow.ensemble('gaussian', {}, {}); Y = np.random.default_rng(0).standard_normal((len(A), {}))"
FILE = (
    "import tempfile, chardet; file = tempfile.NamedTemporaryFile();"
    "np.savetxt(file.name, np.random.default_rng(0).standard_normal(({n}, 10)))"
)
COLUMN = "import tempfile, chardet; file = tempfile.NamedTemporaryFile(); file.write(b'7\\n' * {n}); file.flush()"

# What grows, its usual size n, how the job's own arithmetic grows with it, the setup and the work.
CASES = [
    ("`omp`: columns, with 512 rows and 64 steps", 2048, "n", RANDOM.format(512, "{n}", 1), "ow.omp(A, Y[:, 0], 64)"),
    ("`omp`: steps, on 2000 × 4000", 100, "n, then n²", RANDOM.format(2000, 4000, 1), "ow.omp(A, Y[:, 0], {n})"),
    ("`sparse_code`: signals", 20_000, "n", RANDOM.format(64, 256, "{n}"), "ow.sparse_code(A, Y, 8)"),
    ("`ksvd`: signals", 5000, "n", RANDOM.format(64, 256, "{n}"), "ow.ksvd(Y, 256, 5, 10, progress=False)"),
    (
        "`oga`, Gram–Schmidt: steps",
        100,
        "n² on one grid, n³ as it grows",
        "",
        "ow.oga(ow.Poisson(), 2, {n}, progress=False)",
    ),
    (
        "`oga`, Cholesky: steps",
        200,
        "n², then n³",
        "",
        "ow.oga(ow.Poisson(), 1, {n}, projection='cholesky', progress=False)",
    ),
    (
        "`oga` on a square: steps",
        100,
        "n, then n²",
        "",
        "ow.oga(ow.Poisson('x*y', ((0, 1), (0, 1))), 2, {n}, progress=False)",
    ),
    ("`read_table`: rows of 10 numbers", 3000, "n", FILE, "ow.read_table(file.name)"),
    ("`read_table`: one column of digits, up to 9 MB", 450_000, "n", COLUMN, "ow.read_table(file.name)"),
]


def main():
    heading("Ten times the size", "n counts", "n", "the job grows like", "time", "peak memory")
    for name, usual, growth, setup, work in CASES:
        small, large = (alone(work.format(n=n), setup.format(n=n)) for n in (usual, 10 * usual))
        times = f"{duration(small[0])} → {duration(large[0])}"
        row(name, f"{usual:,} → {10 * usual:,}", growth, times, f"{small[1]:.0f} → {large[1]:.0f} MB")
