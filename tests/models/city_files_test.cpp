// Tables of points, distance matrices and TSPLIB files, as other programs and people write them.

#include <format>

#include "graft/base/text.hpp"
#include "support/support.hpp"
#include "tsp/cities.hpp"

namespace graft::test {
namespace {

tsp::Cities read_city_text(std::string_view text, const ReadOptions& options = {}) {
  const TemporaryDirectory directory;
  return tsp::read_cities(directory.file("a.csv", text), options);
}

/// Such as "a b c: 3 5 4": the names, then the distances above the diagonal.
std::string format_cities(std::string_view text, const ReadOptions& options = {}) {
  const tsp::Cities cities = read_city_text(text, options);
  std::string result = std::format("{}:", join(cities.names, " "));
  for (int i = 0; i < cities.count; ++i) {
    for (int j = i + 1; j < cities.count; ++j) {
      result += std::format(" {:.4g}", cities.distance(i, j));
      if (cities.distance(i, j) != cities.distance(j, i))
        result += std::format("/{}", format_number(cities.distance(j, i)));
    }
  }
  return result;
}

void check_cities(const std::vector<std::pair<std::string, std::string>>& cases) {
  for (const auto& [text, expected] : cases) {
    CAPTURE(text);
    std::string actual;
    CHECK_NOTHROW(actual = format_cities(text));
    CHECK(actual == expected);
  }
}

}  // namespace

TEST_CASE("a table of points is read by its titles, or else by what its columns hold") {
  check_cities({{",0,1\n0,0,0\n1,3,0\n2,3,4\n", "0 1 2: 3 5 4"},
                {",name,x,y\n0,a,0,0\n1,b,3,0\n2,c,3,4\n", "a b c: 3 5 4"},
                {"\"V1\" \"V2\"\n\"a\" 0 0\n\"b\" 3 0\n\"c\" 3 4\n", "a b c: 3 5 4"},
                {"0,0,a\n3,0,b\n3,4,c\n", "a b c: 3 5 4"},
                {"#1,0,0\n#2,3,0\n#3,3,4\n", "#1 #2 #3: 3 5 4"},
                {"Stops, north\na,0,0\nb,3,0\nc,3,4\n", "a b c: 3 5 4"},
                {"id,X [m],Y [m],demand\n7,0,0,1\n5,3,0,1\n9,3,4,1\n", "7 5 9: 3 5 4"},
                {"x,y,z\n0,1,2\n1,0,2\n2,2,0\n", ": 1.414 3 3"},
                {"demand,x,y\n5,0,0\n5,3,4\n", ": 5"},
                {"# lon lat\n10 60\n11 60\n", ": 55.6"},
                {"pickup_longitude,pickup_latitude\n10,60\n11,60\n", ": 55.6"},
                {"stop_id,stop_name,stop_lat,stop_lon\ns,A,60,10\nt,A,60,11\n", "s t: 55.6"}});
}

TEST_CASE("a title matches as a whole") {
  check_cities({{"idx,x,y\n1,0,0\n2,3,4\n", "1 2: 5"},
                {"x,y,id_z,idy\n0,0,1,1\n3,4,9,2\n", ": 5"},
                {"XCOORD.,YCOORD.\n0,0\n3,4\n", ": 5"},
                {"x,y,latest,longest\n0,0,1,1\n3,4,9,2\n", ": 5"},
                {"x,y,flat,salon\n0,0,1,1\n3,4,9,2\n", ": 5"},
                {"x,y,lat_ms,long_stay\n0,0,1,1\n3,4,9,2\n", ": 5"},
                {"latency,decimalLatitude,decimalLongitude\n1,60,10\n1,60,11\n", ": 55.6"},
                {"latitude_deg,longitude_deg\n60,10\n60,11\n", ": 55.6"}});
  check_refused([] { read_city_text("INTPTLAT,INTPTLONG\n60,10\n", {.columns = {"1", "2"}}); },
                "--format latlon");
  check_refused([] { read_city_text("latest,longest\n60,10\n60,11\n"); }, "--columns");
}

TEST_CASE("a distance matrix is read with or without labels, whole or as a triangle") {
  const std::string four = ": 1 2 3 4 5 6";
  check_cities(
      {{"0 1 2 3\n1 0 4 5\n2 4 0 6\n3 5 6 0\n", four},
       {"Road distances in km\n4\n999 1 2 3\n1 999 4 5\n2 4 999 6\n3 5 6 999\n", four},
       {",1,2,3\n1,,4,5\n2,4,,6\n3,5,6,\n", four},
       {"-;1;2;3\n1;-;4;5\n2;4;-;6\n3;5;6;-\n", four},
       {"0\n1 0\n2 4 0\n3 5 6 0\n", four},
       {"0,1,2,3\n0,1,2,3\n1,0,4,5\n2,4,0,6\n3,5,6,0\n", "0 1 2 3" + four},
       {"a,0,1,2,3\nb,1,0,4,5\nc,2,4,0,6\nd,3,5,6,0\n", "a b c d" + four},
       {"km,a,b,c,d\na,,1,2,3\nb,,,4,5\nc,,,,6\nd,,,,\n", "a b c d" + four},
       {",0,1,2\n0,0,3,5\n1,3,0,4\n2,5,4,0\n", "0 1 2: 3 5 4"},
       {"\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,3,5\n\"2\",3,0,4\n\"3\",5,4,0\n", "1 2 3: 3 5 4"},
       {"x y z\nx 0 3 5\ny 3 0 4\nz 5 4 0\n", "x y z: 3 5 4"},
       {"Towns,,Miles\nto,Ay,Be,Ce,Note\nAy,0,3,5,new\nBe,3,0,4\nCe,5,4,0,old\n",
        "Ay Be Ce: 3 5 4"},
       {"Ce,Be,Ay,to\n5,3,0,Ay\n4,0,3,Be\n0,4,5,Ce\n", "Ay Be Ce: 3 5 4"},
       {",c,a,b\na,5,0,3\nb,4,3,0\nc,0,5,4\n", "a b c: 3 5 4"},
       {"0;3,5;1e30\n7;0;4\n5;4;0\n", ": 3.5/7 1e+30/5 4"}});
}

TEST_CASE("--columns and --format say how to read cities") {
  const std::string both = "id,x,y,lon,lat\n1,0,0,10,60\n2,3,4,11,60\n";
  CHECK(format_cities(both, {.columns = {"x", "y"}}) == "1 2: 5");
  CHECK(format_cities(both, {.columns = {"id", "lon", "lat"}}) == "1 2: 55.6");
  CHECK(format_cities("zip,lat,lon\n9,60,10\n4,60,11\n", {.columns = {"1", "2", "3"}}) ==
        "9 4: 55.6");
  CHECK(format_cities("60,10\n60,11\n", {.format = "latlon"}) == ": 55.6");
  CHECK(format_cities("0,0,0\n2,3,6\n", {.columns = {"1", "2", "3"}}) == ": 7");
  CHECK(format_cities("a,0,0\na,3,4\n", {.columns = {"2", "3"}}) == ": 5");
  CHECK(format_cities("0,5\n5,0\n", {.format = "matrix"}) == ": 5");
  CHECK(format_cities("0,5\n5,0\n", {.format = "points"}) == ": 7.071");
}

TEST_CASE("a table of cities with several readings, or with gaps, is rejected") {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"id,x,y,lon,lat\n1,0,0,10,60\n", "both x and y"},
           {"from_lat,from_lon,to_lat,to_lon\n1,2,3,4\n", "could both be the latitude"},
           {"1,0,0,5\n2,3,0,5\n3,3,4,5\n4,0,4,2\n", "has 4 columns"},
           {"from,to,distance\n1,2,5\n2,3,7\n", "'to' and 'distance' may be x and y"},
           {"0,1\n0.5,0.25\n3.5,0.25\n", "--columns 0,1"},
           {"#DIV/0!,2\n3,4\n5,6\n", "may be a comment or a row"},
           {"1,0,0\n2,3,NA\n", "line 2: a coordinate is 'NA'"},
           {"a,0,0,0\nb,3,0,4\nc,3,4,0\n", "--format points or --format matrix"},
           {"0,3,-1\n3,0,4\n-1,4,0\n", "missing road"},
           {"name,x,y\na,0,0\na,3,4\n", "line 3: 'a' is listed twice"},
           {"0,1,2\n1,0,3\n2,3,0\n", "--format points or --format matrix"},
           {"0,1,2,3\n1,0,1,2\n2,1,0,1\n", "has 4 columns"},
           {"0,1,2,3\n1,0,inf,5\n2,4,0,6\n3,5,6,0\n",
            "line 2: entry 3 of the matrix's row is 'inf'"},
           {"0,1,2,3\n1,0,4,5\n2,4,0,6\n3,5\n", "line 4: entry 3 of the matrix's row is missing"},
           {",7,2,3\n7,0,4,5\n2,4,0,6\n3,5,6,0\n", "may be labels or distances"},
           {",a,b,c,d\na,0,1,2,3\nb,1,0,4,5\nc,2,4,0,6\n", "matrix"},
           {",2,1,3\n1,4,0,5\n2,0,4,6\n3,6,5,0\n", "another order than its rows"},
           {",a,b,c\na,0\nb,1,0\n", "matrix"},
           {"0,1,2,3\n0,0,4,5\n0,0,0,6\n0,0,0,0\n", "all zeros"},
           {"{\"type\": \"FeatureCollection\"}", "JSON"}}) {
    CAPTURE(text);
    check_refused([&, text = text] { read_city_text(text); }, cause);
  }
}

TEST_CASE("a TSPLIB row that belongs to no section is rejected") {
  const std::string header = "DIMENSION: 2\nEDGE_WEIGHT_TYPE: EUC_2D\n";
  const std::string complete_file = header + "NODE_COORD_SECTION\n1 0 0\n2 3 4\n";
  CHECK(format_cities("A title\n" + complete_file + "EOF\nThe end\n") == "1 2: 5");
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {header + "3 9 9\nNODE_COORD_SECTION\n1 0 0\n2 3 4\n", "line 3: the row '3 9 9'"},
           {complete_file + "COMMENT: more\n3 9 9\n", "line 7: the row '3 9 9'"},
           {complete_file + "Depot 9 9\n", "line 6: the row 'Depot 9 9'"},
           {complete_file + "EOF\n3 9 9\n", "line 7: the row '3 9 9'"},
           {complete_file + "FIXED_EDGES_SECTION\n-1\n1 2\n", "numbers follow the -1"},
           {complete_file + "NODE_COORD_SECTION\n1 0 0\n2 9 9\n", "given twice"},
           {complete_file + "EDGE_WEIGHT_SECTION\n0 9 9 0\n", "not EXPLICIT"}}) {
    check_refused([&, text = text] { read_city_text(text); }, cause);
  }
}

}  // namespace graft::test
