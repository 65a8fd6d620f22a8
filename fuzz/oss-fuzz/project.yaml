# Add homepage, main_repo and primary_contact when submitting the project.
language: c++
base_os_version: ubuntu-24-04
fuzzing_engines:
  - libfuzzer
sanitizers:
  - address
  - undefined
