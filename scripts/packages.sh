# shellcheck shell=bash disable=SC2034
# Everything that the scripts install.

# From Debian. Keep the libraries in step with cmake/Dependencies.cmake and tests/CMakeLists.txt.
build_packages=(
    g++ cmake ninja-build pkgconf dpkg-dev file
    libcli11-dev libdeflate-dev libembree-dev libfmt-dev libglm-dev libgmock-dev libgtest-dev libopenexr-dev
    libspirv-cross-c-shared-dev libstb-dev libtbb-dev libvulkan-dev nlohmann-json3-dev zlib1g-dev
    libdraco-dev libmeshoptimizer-dev libutf8proc-dev libwebp-dev
    libglfw3-dev libimgui-dev libx11-dev spirv-tools
)
# For the viewer's window.
test_packages=(xvfb xdotool jwm)
# For the presets asan, tsan and fuzz.
sanitizer_packages=(clang-19 libclang-rt-19-dev)
lint_packages=(git clang-format-19 clang-tidy-22 shellcheck)
pip_package=python3-pip
# AMD's and Intel's drivers, and a lavapipe that is too old on Debian 12.
mesa_package=mesa-vulkan-drivers

# From PyPI.
slang_wheel=slangtorch==1.3.22
rattler_wheel=py-rattler==0.30.0
# mypy reads the types of NumPy and rattler.
python_linters=(ruff==0.6.9 mypy==1.11.2 numpy==2.1.3 "$rattler_wheel")

# From conda-forge.
lavapipe_package=mesa-lavapipe=26.2
validation_package=vulkan-validation-layers=1.4
conda_remedy="give this machine access to conda-forge and PyPI"
