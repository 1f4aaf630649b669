# Makes the .deb, the source distribution and a wheel that carries its libraries, in build/dist.
export PATH=$PWD/build/venv/bin:$PATH
rm -rf build/dist build/plain-wheel
cpack --config build/CPackConfig.cmake -B build/dist
rm -rf build/dist/_CPack_Packages
python -m build --sdist --outdir build/dist
python -m build --wheel --outdir build/plain-wheel -Cbuild-dir=build/wheel
auditwheel repair --wheel-dir build/dist build/plain-wheel/*.whl
ls -l build/dist
