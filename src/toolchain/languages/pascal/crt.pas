{ Stands in for the unit Crt, which takes over the standard streams and writes to them as to a screen. }
unit Crt;

interface

const
  Black = 0; Blue = 1; Green = 2; Cyan = 3; Red = 4; Magenta = 5; Brown = 6; LightGray = 7;
  DarkGray = 8; LightBlue = 9; LightGreen = 10; LightCyan = 11; LightRed = 12; LightMagenta = 13;
  Yellow = 14; White = 15; Blink = 128;

procedure ClrScr;
procedure ClrEol;
procedure GotoXY(X, Y: Longint);
procedure TextColor(Color: Byte);
procedure TextBackground(Color: Byte);
procedure Delay(Milliseconds: Word);
function KeyPressed: Boolean;
function ReadKey: Char;

implementation

procedure ClrScr; begin end;
procedure ClrEol; begin end;
procedure GotoXY(X, Y: Longint); begin end;
procedure TextColor(Color: Byte); begin end;
procedure TextBackground(Color: Byte); begin end;
procedure Delay(Milliseconds: Word); begin end;

{ A program that waits for a key finds that Enter is pressed. }
function KeyPressed: Boolean; begin KeyPressed := True end;
function ReadKey: Char; begin ReadKey := #13 end;

end.
