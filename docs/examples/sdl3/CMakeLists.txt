cmake_minimum_required(VERSION 3.21)
project(lamp C)

find_package(SDL3 REQUIRED CONFIG)
find_package(sightline REQUIRED COMPONENTS c)
add_executable(lamp lamp.c)
target_link_libraries(lamp PRIVATE sightline::c SDL3::SDL3)
