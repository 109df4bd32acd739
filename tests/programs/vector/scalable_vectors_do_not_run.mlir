func.func @main() {
  // expected-error@+1 {{unsupported}}
  %steps = vector.step : vector<[4]xindex>
  %n = vector.vscale
  %part = vector.scalable.extract %steps[2] : vector<2xindex> from vector<[4]xindex>
  %whole = vector.scalable.insert %part, %steps[0] : vector<2xindex> into vector<[4]xindex>
  return
}
