moves(strip, side) = {
    my(options = List(), n = #strip, j, option);
    for(i = 1, n, if(strip[i] == side,
        j = i + side;
        if(1 <= j && j <= n && strip[j] == -side, j += side);
        if(1 <= j && j <= n && strip[j] == 0, option = strip; option[i] = 0; option[j] = side; listput(options, option))));
    Vec(options)
};
known = Map();
winners(strip) = {
    my(w);
    if(!mapisdefined(known, strip, &w),
        w = [!vecprod([winners(o)[2] | o <- moves(strip, 1)]), !vecprod([winners(o)[1] | o <- moves(strip, -1)])];
        mapput(known, strip, w));
    w
};
w = winners([1, 1, 1, 1, 1, 0, 0, 0, 0, 0, -1, -1, -1, -1, -1]); print(Vec("PRLN")[2*w[1] + w[2] + 1])
