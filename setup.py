"""Builds the extensions; everything else about the package is in pyproject.toml."""

import os
from pathlib import Path

import numpy
from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

C_SOURCES = {"bassui.kernels.clustering._two_means": ["csrc/two_means.c"]}


class BuildExtensions(build_ext):
    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = self.parallel or os.cpu_count()

    def build_extension(self, extension: Extension) -> None:
        if self.compiler.compiler_type != "msvc":
            # A fused multiply-add rounds once, so results would follow the instruction set.
            extension.extra_compile_args.append("-ffp-contract=off")
            if "-fsanitize" not in os.environ.get("CFLAGS", ""):
                extension.extra_compile_args.append("-O3")
            if "CFLAGS" not in os.environ:
                # Python's own flags ask for debugging data, which is most of a module's size.
                extension.extra_compile_args.append("-g0")
        super().build_extension(extension)


def extension(source: Path) -> Extension:
    name = ".".join(source.relative_to("src").with_suffix("").parts)
    c_sources = C_SOURCES.get(name, [])
    return Extension(
        name,
        [source.as_posix(), *c_sources],
        depends=[header.as_posix() for header in Path("csrc").glob("*.h") if c_sources],
        include_dirs=["csrc", numpy.get_include()],
        define_macros=[("NPY_NO_DEPRECATED_API", "NPY_2_0_API_VERSION")],
    )


if __name__ == "__main__":  # Cython's worker processes may import this file
    setup(
        cmdclass={"build_ext": BuildExtensions},
        ext_modules=cythonize(
            [extension(source) for source in sorted(Path("src").rglob("*.pyx"))],
            build_dir="build/cython",
            include_path=["src"],
            nthreads=os.cpu_count(),
            compiler_directives={
                "language_level": 3,
                "boundscheck": False,
                "wraparound": False,
                "cdivision": True,
                "initializedcheck": False,
                "auto_pickle": False,
            },
        ),
    )
