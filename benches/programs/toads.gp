moves(strip, side) = {
    my(options = List(), n = #strip, j, option);
    for(i = 1, n, if(strip[i] == side,
        j = i + side;
        if(1 <= j && j <= n && strip[j] == -side, j += side);
        if(1 <= j && j <= n && strip[j] == 0, option = strip; option[i] = 0; option[j] = side; listput(options, option))));
    Vec(options)
};
known = Map();
wins(strip, side) = {
    my(w = 0);
    if(!mapisdefined(known, [strip, side], &w),
        foreach(vecsort(moves(strip, side), lex), option, if(!wins(option, -side), w = 1; break));
        mapput(known, [strip, side], w));
    w
};
strip = [1, 1, 1, 1, 1, 0, 0, 0, 0, 0, -1, -1, -1, -1, -1]; print(Vec("PRLN")[2*wins(strip, 1) + wins(strip, -1) + 1])
