% The labeling experiment in SWI-Prolog: swipl labeling.pl N STRATEGY
% Prints the CPU seconds up to the first solution, then that solution.

:- use_module(library(clpfd)).
:- initialization(main, main).

main([Size, Strategy]) :-
    atom_number(Size, N),
    first_solution(6, Strategy, _),     % loads whatever is loaded on first use
    statistics(cputime, Start),
    first_solution(N, Strategy, Queens),
    statistics(cputime, End),
    Seconds is End - Start,
    atomic_list_concat([Seconds|Queens], ' ', Line),
    writeln(Line).

first_solution(N, Strategy, Queens) :-
    strategy(Strategy, Order, Choice),
    length(Queens, N),
    Queens ins 1..N,
    all_apart(Queens),
    call(Order, Queens, Ordered),
    once(labeling([Choice], Ordered)).

strategy(leftfirst,      =,            leftmost).
strategy(midfirst,       middle_first, leftmost).
strategy('leftfirst-ff', =,            ff).
strategy('midfirst-ff',  middle_first, ff).

all_apart([]).
all_apart([Queen|Later]) :-
    foldl(apart(Queen), Later, 1, _),
    all_apart(Later).

apart(X, Y, Distance, Next) :-
    X #\= Y,
    X #\= Y + Distance,
    X #\= Y - Distance,
    Next is Distance + 1.

middle_first(List, Ordered) :-
    length(List, N),
    Half is (N + 1) // 2,
    length(Front, Half),
    append(Front, Back, List),
    reverse(Front, Outwards),
    interleave(Outwards, Back, Ordered).

interleave([], Rest, Rest).
interleave([X|Xs], Ys, [X|Rest]) :- interleave(Ys, Xs, Rest).
